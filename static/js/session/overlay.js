// A film's page, opened over the current one. It has its own address, so back, forward and reload all work.

import { gettext } from "../i18n.js";
import { toast } from "../toasts.js";
import { reflect } from "./buttons.js";

const FILM = /^\/films\/\d+\/$/;
const overlay = document.getElementById("overlay");
const content = overlay.querySelector(".overlay-content");
const beneath = { path: location.pathname, title: document.title };

// How many films deep this history entry is.
const depth = () => history.state?.depth ?? 0;
history.replaceState(null, "");

async function open(path) {
  overlay.ariaLabel = gettext("Loading the film");
  overlay.ariaBusy = true;
  if (!overlay.open) overlay.showModal();
  const reply = await fetch(path).catch(() => null);
  const page = new DOMParser().parseFromString((await reply?.text().catch(() => "")) ?? "", "text/html");
  if (location.pathname !== path) return;
  const film = page.querySelector("article.film");
  overlay.ariaBusy = false;
  if (film) return show(film, page.title);
  // The server's own page says what is wrong.
  if (reply) return location.reload();
  overlay.close();
  toast(gettext("The film cannot be fetched just now. Check your connection and try again."));
}

function show(film, title) {
  content.replaceChildren(film);
  overlay.scrollTop = 0;
  overlay.ariaLabel = film.querySelector("h1").textContent;
  document.title = title;
  reflect();
  film.querySelector("h1").focus({ preventScroll: true });
}

function play(button) {
  const screen = button.closest(".film").querySelector(".film-trailer");
  const frame = Object.assign(document.createElement("iframe"), {
    title: gettext("Trailer"),
    allow: "autoplay; encrypted-media; fullscreen",
    // YouTube's player refuses to start unless it is told which site embeds it.
    referrerPolicy: "strict-origin",
    src: `https://www.youtube-nocookie.com/embed/${encodeURIComponent(button.dataset.trailer)}?autoplay=1`,
  });
  screen.replaceChildren(frame);
  screen.hidden = false;
  screen.scrollIntoView({ block: "nearest" });
}

document.addEventListener("click", (event) => {
  const [link, trailer] = [event.target.closest("a"), event.target.closest("[data-trailer]")];
  if (trailer) play(trailer);
  if (
    link?.origin !== location.origin ||
    link.hash ||
    !FILM.test(link.pathname) ||
    event.ctrlKey ||
    event.metaKey ||
    event.shiftKey
  )
    return;
  event.preventDefault();
  if (link.pathname === location.pathname) return;
  history.pushState({ depth: depth() + 1 }, "", link.pathname);
  open(link.pathname);
});

addEventListener("popstate", () => {
  if (depth()) open(location.pathname);
  else if (location.pathname === beneath.path) overlay.close();
  else location.reload(); // an entry from before a reload
});

overlay.addEventListener("click", ({ target, detail }) => {
  if ((target === overlay && detail < 2) || target.closest(".overlay-close")) overlay.close();
});
overlay.addEventListener("close", () => {
  if (overlay.open) return;
  content.replaceChildren();
  document.title = beneath.title;
  if (depth()) history.go(-depth());
});

// A still that does not load is better absent than broken.
document.addEventListener("error", ({ target }) => target.matches?.(".film-stills img") && target.remove(), true);
document
  .querySelectorAll(".film-stills img")
  .forEach((still) => still.complete && !still.naturalWidth && still.remove());
