// The suggested tags.

import { chipFor } from "../blanks.js";
import { reflect } from "../session/buttons.js";
import { onSnapshot } from "../session/store.js";
import { SteadyList } from "./steady.js";

const row = document.getElementById("tags");
const list = new SteadyList(row, document.getElementById("programme"));
let wanted = null;

// Chips differ in width, so the one under the pointer keeps its place only if those before it wait too.
const isPointedAt = () => matchMedia("(hover: hover)").matches && row.querySelector(".chip:hover");

function show() {
  if (!wanted) return;
  const pointed = isPointedAt();
  const kept = pointed ? [...row.children].slice(0, [...row.children].indexOf(pointed) + 1) : [];
  const made = new Map([...row.children].map((chip) => [chip.dataset.tag, chip]));
  const rest = wanted.map((name) => made.get(name) ?? chipFor(name)).filter((chip) => !kept.includes(chip));
  list.show([...kept, ...rest]);
  if (!pointed) wanted = null;
  reflect();
}

onSnapshot(async ({ tags, ack }) => {
  wanted = tags;
  if (!ack) await list.calm();
  show();
});
document.getElementById("all-tags").addEventListener("click", ({ currentTarget: button }) => {
  button.ariaExpanded = button.ariaExpanded !== "true";
});
row.addEventListener("pointerleave", () => setTimeout(show));
