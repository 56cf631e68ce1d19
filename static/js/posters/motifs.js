// What many scenes have in them.

import { disc, place, polar, polygon, rect, shape, times } from "./shapes.js";

/** The sheet from `y` down. */
export const band = (y, fill) => rect(0, y, 200, 300 - y, fill);
/** Discs inside one another, one for each ink. */
export const halo = (x, y, outer, step, inks) => inks.map((ink, i) => disc(x, y, outer - i * step, ink));
export const rays = (x, y, count, fill, turn = 0) =>
  times(count, (i) =>
    polygon(fill, [x, y], ...[0, 0.5].map((edge) => polar(x, y, 400, turn + ((i + edge) * 360) / count))),
  );
export const spikes = (x, y, count, radius, fill) =>
  polygon(fill, ...times(count * 2, (i) => polar(x, y, radius(i % 2), (i * 180) / count)));
export const stars = (dice, top, bottom, ink) =>
  times(36, () => disc(dice.range(4, 196), dice.range(top, bottom), dice.range(0.25, 0.85), ink));
export const hill = (left, right, swell, fill) =>
  shape(`M0 ${left}C70 ${left - swell} 130 ${right + swell} 200 ${right}V300H0z`, fill);

/** Someone standing at (x, y), 30 tall at scale 1. */
export const figure = (x, y, scale, fill, hat = false) =>
  place(
    x,
    y,
    { scale },
    disc(0, -27, 2.6, fill),
    shape("M-1-25h2q3.4.6 3.6 3.4L5.2-9H3L2.6 0H.8L0-9-.8 0h-1.8L-3-9h-2.2l.6-12.6Q-4.4-24.4-1-25z", fill),
    hat && shape("M-5-27.6l2.4-1 .5-2.6h4.2l.5 2.6 2.4 1z", fill),
  );
export const birds = (dice, x, y, ink) =>
  times(3, (i) =>
    place(
      x + i * 11,
      y + dice.range(-9, 9),
      { scale: dice.range(0.6, 1), turn: dice.range(-15, 15) },
      shape("M-6-1q4-2 6 1 2-3 6-1-4 0-6 3-2-3-6-3z", ink),
    ),
  );
export const cloud = (x, y, scale, fill) =>
  place(x, y, { scale }, shape("M-22 0a7 7 0 0 1 8-8 11 11 0 0 1 21-3 8 8 0 0 1 10 4 4 4 0 0 1 5 7z", fill));
