const TIMING = { duration: 420, easing: "cubic-bezier(0.2, 0.7, 0.2, 1)" };
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * Makes `items` the children of `list`, sliding each from where it was. Keyboard focus stays where it is,
 * passes to whatever takes its place, or goes to `fallback`.
 */
export function glide(list, items, fallback) {
  const old = [...list.children];
  if (old.length === items.length && old.every((item, place) => item === items[place])) return;
  const before = new Map(old.map((item) => [item, item.getBoundingClientRect()]));
  const focused = old.find((item) => item.contains(document.activeElement));
  const kept = items.includes(focused) ? focused : items.find((item) => item.matches(":hover, .lifted"));

  for (const item of old) {
    if (items.includes(item)) item.getAnimations().forEach((animation) => animation.cancel());
    else item.remove();
  }
  arrange(list, items, kept);
  if (focused && !focused.isConnected) {
    const heir = items[old.indexOf(focused)] ?? items.at(-1);
    (heir?.querySelector("a, button") ?? fallback)?.focus({ preventScroll: true });
  }
  if (stillness.matches) return;
  const after = new Map(items.map((item) => [item, item.getBoundingClientRect()]));
  for (const item of items) if (!item.matches(".lifted")) animate(item, before.get(item), after.get(item));
}

/** Moving an element loses its focus and a click in progress, so the others are moved around `kept`. */
function arrange(list, items, kept) {
  const split = items.indexOf(kept);
  if (kept) {
    kept.before(...items.slice(0, split));
    kept.after(...items.slice(split + 1));
  } else {
    for (const [place, item] of items.entries()) {
      if (list.children[place] !== item) list.insertBefore(item, list.children[place] ?? null);
    }
  }
}

function animate(item, from, to) {
  const inSight = to.bottom > 0 && to.top < innerHeight;
  if (!inSight) return;
  if (!from) item.animate({ opacity: [0, 1], scale: [0.94, 1] }, TIMING);
  else if (from.left !== to.left || from.top !== to.top)
    item.animate({ translate: [`${from.left - to.left}px ${from.top - to.top}px`, "0 0"] }, TIMING);
}
