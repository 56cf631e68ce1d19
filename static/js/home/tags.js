// The suggested tags.

import { chipFor } from "../blanks.js";
import { byId, placeOf } from "../dom.js";
import { reflect } from "../session/buttons.js";
import { onSnapshot } from "../session/store.js";
import { SteadyList, canHover } from "./steady.js";

const row = byId("tags");
const list = new SteadyList(row, byId("programme"));
let wanted = null;

function show() {
  if (!wanted) return;
  // Chips differ in width, so the one under the pointer keeps its place only if those before it wait too.
  const pointed = canHover.matches && row.querySelector(".chip:hover");
  const kept = pointed ? [...row.children].slice(0, placeOf(pointed) + 1) : [];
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
byId("all-tags").addEventListener("click", ({ currentTarget: button }) => {
  button.ariaExpanded = button.ariaExpanded !== "true";
});
row.addEventListener("pointerleave", () => setTimeout(show));
