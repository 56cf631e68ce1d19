// Chooses a film's scene, palette and typeface from its genres, era and title. The same film always gets the same.

import { place } from "./shapes.js";
import { ERAS, STYLES, TITLE_SCENES } from "./styles.js";

const BORDERS_UNTIL = 1975;

export function design({ title, year, genres }) {
  const dice = diceFor(`${title} ${year}`);
  const names = genres.toSorted().join(" ").toLowerCase();
  const { faces, palettes, scenes } = STYLES.find((each) => each.genres.test(names));
  const era = (year && ERAS.find(({ before }) => year < before)) || { palettes: [], scenes: [] };
  const scene =
    TITLE_SCENES.find(([words]) => words.test(title.toLowerCase()))?.[1] ?? dice.pick([...scenes, ...era.scenes]);
  const inks = dice.pick([...palettes, ...era.palettes]);
  const face = dice.pick(faces);
  // Films of one kind are shown together, so two prints of one composition should still differ.
  const palette = dice.pick([inks, inks, { ...inks, mid: inks.pop, pop: inks.mid }]);
  const { art, ...print } = scene(palette, dice);
  return {
    ...print,
    palette,
    face,
    bordered: Boolean(year) && year < BORDERS_UNTIL,
    art: dice.pick([art, place(200, 0, { flip: true }, art)]),
  };
}

/** Random choices seeded by a text (FNV-1a, then Mulberry32). */
function diceFor(text) {
  let state = [...text].reduce((hash, letter) => Math.imul(hash ^ letter.codePointAt(0), 16777619), 2166136261);
  const roll = () => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
  return {
    range: (low, high) => low + roll() * (high - low),
    pick: (choices) => choices[Math.floor(roll() * choices.length)],
  };
}
