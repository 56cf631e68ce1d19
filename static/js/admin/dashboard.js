// Keeps the dashboard's panels current.

import { byId, parsePage, sleep } from "../dom.js";

const PACE_MS = 2000;
const source = byId("act").dataset.panels;

/** Changes only what differs, so that focus, a half-made click and an opened <details> all survive. */
function patch(shown, fresh) {
  if (shown.isEqualNode(fresh)) return;
  const alike =
    shown.nodeName === fresh.nodeName && shown.id === fresh.id && shown.childNodes.length === fresh.childNodes.length;
  if (!alike || !shown.attributes) return shown.replaceWith(fresh);
  for (const name of shown.getAttributeNames())
    if (name !== "open" && !fresh.hasAttribute(name)) shown.removeAttribute(name);
  for (const { name, value } of fresh.attributes) shown.setAttribute(name, value);
  [...fresh.childNodes].forEach((child, place) => patch(shown.childNodes[place], child));
}

/** Resolves with whether the server gave the panels. */
async function refresh() {
  const catalogue = byId("coverage")?.dataset.stamp ?? "";
  // A redirect here is the log-in page.
  const options = { redirect: "error", signal: AbortSignal.timeout(5 * PACE_MS) };
  const reply = await fetch(`${source}?${new URLSearchParams({ catalogue })}`, options);
  if (!reply.ok) return false;
  const panels = parsePage(await reply.text()).body;
  for (const panel of [...panels.children]) patch(byId(panel.id), panel);
  return true;
}

while (true) {
  await sleep(PACE_MS);
  if (document.hidden) continue;
  byId("stale").hidden = await refresh().catch(() => false);
}
