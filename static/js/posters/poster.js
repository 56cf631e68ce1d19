// <film-poster>: the film's own image, over a generated print that shows while it loads and stays if it is broken.

import { design } from "./design.js";
import { letter } from "./lettering.js";
import { line, markup, rect } from "./shapes.js";

class FilmPoster extends HTMLElement {
  connectedCallback() {
    if (this.firstChild) return;
    const { title, year, genres, director, image } = this.dataset;
    const print = design({ title, year: Number(year), genres: genres.split(", ") });
    const border = print.bordered && line("M0 0h200v300H0z", print.palette.paper, 12);
    this.innerHTML = `<svg viewBox="0 0 200 300" preserveAspectRatio="xMidYMid slice" text-rendering="geometricPrecision">${markup(rect(0, 0, 200, 300, print.ground), print.art, border)}</svg>`;
    this.style.background = print.ground;
    const sheet = this.firstChild;
    letter({ title, credit: [director, year].filter(Boolean).join(" · ") }, print).then((lines) =>
      sheet.append(...lines),
    );
    if (image) this.append(photograph(image));
  }
}

function photograph(address) {
  const image = Object.assign(new Image(), {
    alt: "",
    loading: "lazy",
    referrerPolicy: "no-referrer",
    draggable: false,
    src: address,
  });
  image.addEventListener("error", () => image.remove());
  return image;
}

customElements.define("film-poster", FilmPoster);

/** A poster for a card that the server sent. */
export function posterOf(film) {
  const poster = document.createElement("film-poster");
  poster.ariaHidden = "true";
  Object.assign(poster.dataset, {
    title: film.title,
    year: film.year ?? "",
    genres: film.genres.join(", "),
    director: film.directors[0] ?? "",
    image: film.poster_url ?? "",
  });
  return poster;
}
