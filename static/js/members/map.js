// The taste page's map: pointer, keyboard and the line that names the chosen film.

import { byId, create, embedded } from "../dom.js";
import { fill, gettext } from "../i18n.js";
import { Plane, isRated } from "./plane.js";

const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const ZOOM_KEYS = { "+": 1.6, "=": 1.6, "-": 0.625 };
const DRAG_PIXELS = 4;

const canvas = byId("map");
const caption = byId("map-film");
const show = byId("map-show");
const places = embedded("places");
const plane = new Plane(canvas, places);
const pointOf = (event) => ({ x: event.offsetX, y: event.offsetY });

function verdict(place) {
  if (place.stars) return fill(gettext("You gave it %(stars)s of 5"), place);
  if (isRated(place)) return place.liked ? gettext("You liked it") : gettext("You disliked it");
  return gettext("Not rated");
}

function choose(place) {
  if (!place) return;
  plane.choose(place);
  const href = canvas.dataset.filmUrl.replace(/\b0\b/, place.id);
  const facts = [place.year, place.genres.slice(0, 3).join(", "), verdict(place)].filter(Boolean).join(" · ");
  caption.replaceChildren(create("a", { href, textContent: place.title }), create("span", { textContent: facts }));
}

let drag;
canvas.addEventListener("pointerdown", (event) => {
  canvas.setPointerCapture(event.pointerId);
  drag = { ...pointOf(event), travelled: 0 };
});
canvas.addEventListener("pointermove", (event) => {
  const at = pointOf(event);
  if (drag) {
    plane.pan(at.x - drag.x, at.y - drag.y);
    drag = { ...at, travelled: drag.travelled + Math.hypot(at.x - drag.x, at.y - drag.y) };
  } else if (plane.hovered !== plane.near(at)) {
    plane.hovered = plane.near(at);
    plane.redraw();
  }
});
canvas.addEventListener("pointerup", (event) => drag?.travelled < DRAG_PIXELS && choose(plane.near(pointOf(event))));
canvas.addEventListener("lostpointercapture", () => (drag = undefined));
canvas.addEventListener("dblclick", (event) => plane.zoomBy(2, pointOf(event)));

// A trackpad's pinch arrives as a wheel with Ctrl held. A plain wheel goes on scrolling the page.
canvas.addEventListener("wheel", (event) => {
  if (!event.ctrlKey) return;
  event.preventDefault();
  plane.zoomBy(Math.exp(-event.deltaY / 200), pointOf(event));
});

canvas.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key in DIRECTIONS) choose(plane.towards(DIRECTIONS[event.key]));
  else if (event.key in ZOOM_KEYS) plane.zoomBy(ZOOM_KEYS[event.key]);
  else if (event.key === "Enter") caption.querySelector("a")?.click();
  else return;
  event.preventDefault();
});

for (const button of document.querySelectorAll("[data-zoom]")) {
  button.addEventListener("click", () => plane.zoomBy(Number(button.dataset.zoom)));
}

show.append(...[...new Set(places.flatMap((place) => place.genres))].sort().map((genre) => new Option(genre)));
show.addEventListener("change", () => {
  const wanted = { all: () => true, mine: isRated }[show.value] ?? ((place) => place.genres.includes(show.value));
  plane.shown = places.filter(wanted);
  plane.redraw();
});

new MutationObserver(() => plane.redraw()).observe(document.documentElement, { attributeFilter: ["data-theme"] });
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => plane.redraw());
document.fonts.ready.then(() => plane.redraw());
