// The grid of films: each new snapshot, and more films on scroll.

import { announce } from "../announcer.js";
import { fillFields, filmFromBlank } from "../blanks.js";
import { fill, gettext } from "../i18n.js";
import { reflect } from "../session/buttons.js";
import { reflectWatchlist } from "../session/marks.js";
import { onSnapshot, request } from "../session/store.js";
import { SteadyList } from "./steady.js";

const PAGE = 24;
const MOST = 20 * PAGE;
const [heading, grid, more, theEnd, nothing, toTop] = ["programme", "feed", "more", "the-end", "nothing", "to-top"].map(
  (id) => document.getElementById(id),
);
const list = new SteadyList(grid, heading);
const nearTheEnd = new IntersectionObserver(([{ isIntersecting }]) => isIntersecting && extend(), {
  rootMargin: "600px",
});

let cards = new Map();
let ranking = null;
let showing = null;

/** One snapshot's films, fetched a page at a time. */
class Ranking {
  constructor({ films }) {
    this.films = films;
    this.offset = films.length;
    this.hasMore = films.length === PAGE;
  }

  async grow() {
    const { films } = (await request({ type: "more", offset: this.offset })) ?? {};
    if (!films) return false;
    const known = new Set(this.films.map(({ id }) => id));
    this.films = [...this.films, ...films.filter(({ id }) => !known.has(id))];
    this.offset += films.length;
    this.hasMore = films.length === PAGE && this.offset < MOST;
    return true;
  }
}

function cardsFor(films) {
  const made = new Map([...cards, ...[...grid.children].map((card) => [Number(card.dataset.film), card])]);
  cards = new Map(
    films.map((film) => {
      const card = made.get(film.id);
      const unchanged =
        card?.dataset.title === film.title && card.querySelector("film-poster").dataset.image === film.poster_url;
      return [
        film.id,
        fillFields(unchanged ? card : filmFromBlank("card", film), { ...film, stars: film.stars?.toFixed(1) }),
      ];
    }),
  );
  return [...cards.values()];
}

function settle() {
  nothing.hidden = showing.films.length > 0;
  more.hidden = !showing.hasMore;
  theEnd.hidden = showing.hasMore || !showing.films.length;
  reflect();
  reflectWatchlist();
  // Observing afresh reports the end again if it is still in sight.
  nearTheEnd.disconnect();
  nearTheEnd.observe(more);
}

const topOf = (films) =>
  films
    .slice(0, PAGE)
    .map(({ id }) => id)
    .join();

async function replace(snapshot) {
  const next = (ranking = new Ranking(snapshot));
  // As many films as have been scrolled past, or the page would shrink and jump.
  const reach = [...grid.children].findLastIndex((card) => card.getBoundingClientRect().top < innerHeight) + 1;
  while (next === ranking && next.hasMore && next.films.length < reach && (await next.grow()));
  if (!snapshot.ack) await list.calm();
  if (next !== ranking) return;

  const before = topOf((showing ?? next).films);
  showing = next;
  list.show(cardsFor(next.films));
  settle();
  if (before !== topOf(next.films)) {
    toTop.hidden = !(grid.firstElementChild?.getBoundingClientRect().bottom < 0);
    const titles = next.films
      .slice(0, 3)
      .map(({ title }) => title)
      .join(", ");
    announce(titles ? fill(gettext("Now showing: %(titles)s."), { titles }) : nothing.querySelector("h2").textContent);
  }
}

async function extend() {
  const shown = showing;
  if (shown !== ranking || !shown.hasMore || more.ariaDisabled === "true") return;
  more.ariaDisabled = true;
  const grew = await shown.grow();
  more.ariaDisabled = false;
  if (grew && shown === ranking) list.extend(cardsFor(shown.films));
  if (grew) settle();
}

/** The arrow keys move between cards, to the same control on each. */
function step(event) {
  const columns = getComputedStyle(grid).gridTemplateColumns.split(" ").length;
  const by = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }[event.key];
  if (!by || event.altKey || event.metaKey || event.defaultPrevented) return;
  const controls = (card) => [...(card?.querySelectorAll("a, button, summary") ?? [])];
  const card = event.target.closest(".card");
  event.preventDefault();
  controls(grid.children[[...grid.children].indexOf(card) + by])[controls(card).indexOf(event.target)]?.focus();
}

more.addEventListener("click", extend);
toTop.addEventListener("click", () => {
  heading.focus({ preventScroll: true });
  heading.scrollIntoView();
});
new IntersectionObserver(() => (toTop.hidden = true)).observe(heading);
grid.addEventListener("uncovered", settle);
grid.addEventListener("keydown", step);
onSnapshot(replace);
