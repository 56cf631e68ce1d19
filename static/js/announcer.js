import { byId } from "./dom.js";

const GATHER_MS = 350;
let sentences = [];
let timer;

/** Tells screen readers. A click and its result come close together, and are read as one. */
export function announce(sentence) {
  sentences = [...sentences.slice(-1), sentence];
  clearTimeout(timer);
  timer = setTimeout(() => {
    byId("announcer").textContent = sentences.join(" ");
    sentences = [];
  }, GATHER_MS);
}
