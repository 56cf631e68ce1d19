// Chooses a film's composition, palette and typeface from its genres, era and title. The same film always gets the same.

import * as west from "./frontier.js";
import * as eerie from "./hauntings.js";
import * as land from "./landscapes.js";
import * as ink from "./palettes.js";
import * as flat from "./patterns.js";
import * as dark from "./shadows.js";
import { place } from "./shapes.js";
import * as sky from "./skies.js";

const style = (genres, faces, palettes, scenes) => ({ genres, faces: faces.split(" "), palettes, scenes });

// The first that matches a film's genres wins, so the most telling genres come first.
const STYLES = [
  style(/western/, "slab slab gothic", [ink.desert, ink.ember, ink.mustard, ink.plum, ink.olive, ink.gilt], Object.values(west)),
  style(/noir/, "gothic serif", [ink.silver, ink.mustard, ink.slate, ink.gilt], [dark.blinds, dark.streetlamp, land.skyline, dark.keyhole]),
  style(/crime.*horror/, "serif wide gothic", [ink.blood, ink.slate, ink.silver], [dark.eye, dark.doorway, dark.keyhole, dark.fingerprint, eerie.drips]),
  style(/horror.*sci/, "wide gothic", [ink.venom, ink.blood, ink.abyss, ink.slate], [sky.eclipse, sky.corridor, sky.visitors, dark.eye, eerie.fangs, eerie.hand]),
  style(/horror/, "gothic serif wide", [ink.blood, ink.blood, ink.venom, ink.slate, ink.ember, ink.abyss], [...Object.values(eerie), land.forest, dark.doorway, dark.eye, land.tree]),
  style(/documentary/, "bold gothic", [ink.mustard, ink.pool, ink.slate, ink.orchard], [flat.halftone, flat.fields, dark.profiles, flat.tiles]),
  style(/animation|child|family/, "script slab serif", [ink.sherbet, ink.pool, ink.lagoon, ink.mint, ink.twilight, ink.orchard], [land.balloon, land.castle, flat.party, flat.rainbow, land.fireworks, flat.sunburst, flat.ribbons, land.flowers, land.kite, land.village, flat.fairground]),
  style(/sci/, "wide wide bold gothic", [ink.abyss, ink.cobalt, ink.neon, ink.ember, ink.venom, ink.twilight, ink.slate, ink.mustard], [sky.eclipse, sky.planet, sky.corridor, sky.grid, sky.launch, sky.moons, sky.monolith, sky.atom, sky.circuit, sky.helmet, sky.visitors]),
  style(/music/, "script gothic serif", [ink.neon, ink.plum, ink.cobalt, ink.rose], [dark.record, dark.stage, flat.fan, land.fireworks]),
  style(/comedy.*romance/, "script serif", [ink.rose, ink.mint, ink.sherbet, ink.lagoon, ink.twilight], [flat.hearts, land.flowers, flat.cocktail, dark.rain, flat.pair, dark.windows, flat.ribbons, land.sunset, land.village, flat.fairground]),
  style(/\bwar\b/, "gothic slab wide", [ink.olive, ink.ember, ink.slate, ink.desert], [land.searchlights, land.searchlights, land.tree, land.summit, flat.blast]),
  style(/adventure.*fantasy/, "serif wide", [ink.twilight, ink.orchard, ink.cobalt, ink.gilt, ink.plum], [land.castle, land.peaks, land.forest, land.summit, sky.moons]),
  style(/crime/, "gothic gothic bold slab", [ink.mustard, ink.blood, ink.ember, ink.slate, ink.abyss, ink.cobalt], [land.skyline, dark.streetlamp, dark.blinds, dark.cutouts, dark.target, land.road, dark.cards, dark.fingerprint, dark.bridge]),
  style(/mystery/, "serif wide gothic", [ink.abyss, ink.slate, ink.plum, ink.blood, ink.venom], [dark.keyhole, dark.maze, dark.vertigo, dark.eye, dark.stairs, dark.doorway, dark.fingerprint, dark.clock]),
  style(/action.*adventure|adventure.*drama/, "gothic slab serif", [ink.desert, ink.orchard, ink.lagoon, ink.ember, ink.cobalt], [land.peaks, land.summit, land.road, flat.blast, flat.speed, flat.bolt, land.sea]),
  style(/action/, "gothic gothic bold", [ink.ember, ink.mustard, ink.cobalt, ink.blood, ink.abyss], [flat.blast, flat.speed, dark.target, land.road, land.skyline, dark.bridge, flat.bolt]),
  style(/thriller/, "gothic wide bold", [ink.blood, ink.abyss, ink.mustard, ink.slate, ink.ember], [dark.vertigo, dark.eye, dark.stairs, dark.cutouts, dark.maze, dark.doorway, dark.clock, land.lighthouse]),
  style(/romance/, "serif serif wide", [ink.rose, ink.twilight, ink.mint, ink.plum], [land.sunset, flat.pair, dark.rain, land.flowers, dark.profiles, dark.arch, dark.bridge, land.lighthouse]),
  style(/comedy/, "script slab bold", [ink.sherbet, ink.pool, ink.lagoon, ink.mint, ink.mustard, ink.plum], [flat.tiles, flat.crowd, flat.rainbow, flat.ribbons, flat.sunburst, flat.harlequin, flat.cocktail, flat.party]),
  style(/adventure|fantasy/, "serif slab", [ink.orchard, ink.lagoon, ink.desert, ink.twilight], [land.peaks, land.sea, land.balloon, land.summit]),
  style(/^/, "serif serif wide gothic", [ink.slate, ink.orchard, ink.plum, ink.desert, ink.lagoon, ink.twilight, ink.mustard, ink.abyss], [land.tree, dark.arch, dark.profiles, flat.fields, dark.windows, dark.stairs, land.road, flat.halftone, flat.pair, land.sunset, land.lighthouse, land.village, dark.bridge, land.kite]),
];

const TITLE_SCENES = [
  [/\b(sea|ocean|pirates?|island|ship|boat|titanic|jaws|fish|river|lake|beach|nemo)\b/, land.sea],
  [/\b(planet|galaxy|interstellar)\b/, sky.planet],
  [/\b(apollo|rocket)\b/, sky.launch],
  [/\b(moon|moonlight|mars|martian)\b/, sky.moons],
  [/\b(city|york|manhattan|chicago|metropolis|tokyo)\b/, land.skyline],
  [/\b(road|drive|driver|highway)\b/, land.road],
  [/\b(rain|umbrellas?)\b/, dark.rain],
  [/\b(woods?|forest|witch)\b/, land.forest],
  [/\b(mountains?|everest)\b/, land.peaks],
  [/\b(castle|kingdom|princess)\b/, land.castle],
  [/\b(window|apartment|hotel)\b/, dark.windows],
  [/\b(garden|flowers?|roses?|beauty)\b/, land.flowers],
  [/\b(sunset|sunrise)\b/, land.sunset],
  [/\b(casino|poker|sting)\b/, dark.cards],
  [/\b(time|hours?|minutes|midnight|clockwork)\b/, dark.clock],
  [/\b(bridges?)\b/, dark.bridge],
  [/\b(robots?|robocop|wall.e|iron giant)\b/, sky.robot],
  [/\b(vertigo)\b/, dark.vertigo],
  [/\b(labyrinth|maze)\b/, dark.maze],
];

const ERAS = [
  { before: 1945, palettes: [ink.silver, ink.gilt, ink.silver, ink.gilt], scenes: [flat.fan] },
  { before: 1968, palettes: [ink.mustard, ink.mint], scenes: [dark.cutouts] },
  { before: 1980, palettes: [ink.desert, ink.ember], scenes: [] },
  { before: 1990, palettes: [ink.neon], scenes: [] },
];

export function design({ title, year, genres }) {
  const dice = diceFor(`${title} ${year}`);
  const names = genres.toSorted().join(" ").toLowerCase();
  const { faces, palettes, scenes } = STYLES.find((each) => each.genres.test(names));
  const era = (year && ERAS.find(({ before }) => year < before)) || { palettes: [], scenes: [] };
  const scene = TITLE_SCENES.find(([words]) => words.test(title.toLowerCase()))?.[1] ?? dice.pick([...scenes, ...era.scenes]);
  const inks = dice.pick([...palettes, ...era.palettes]);
  const face = dice.pick(faces);
  // Films of one kind are shown together, so two prints of one composition should still differ.
  const palette = dice.pick([inks, inks, { ...inks, mid: inks.pop, pop: inks.mid }]);
  const { art, ...print } = scene(palette, dice);
  return { ...print, palette, face, bordered: Boolean(year) && year < 1975, art: dice.pick([art, place(200, 0, { flip: true }, art)]) };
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
  return { range: (low, high) => low + roll() * (high - low), pick: (choices) => choices[Math.floor(roll() * choices.length)] };
}
