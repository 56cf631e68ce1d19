// Which prints suit which films.

import * as ink from "./palettes.js";
import * as dark from "./scenes/dark.js";
import * as eerie from "./scenes/eerie.js";
import * as flat from "./scenes/flat.js";
import * as land from "./scenes/land.js";
import * as machine from "./scenes/machine.js";
import * as play from "./scenes/play.js";
import * as space from "./scenes/space.js";
import * as town from "./scenes/town.js";
import * as west from "./scenes/west.js";

const style = (genres, faces, palettes, scenes) => ({ genres, faces: faces.split(" "), palettes, scenes });

// The first that matches a film's genres wins, so the most telling genres come first.
export const STYLES = [
  style(
    /western/,
    "slab slab gothic",
    [ink.desert, ink.ember, ink.mustard, ink.plum, ink.olive, ink.gilt],
    Object.values(west),
  ),
  style(
    /noir/,
    "gothic serif",
    [ink.silver, ink.mustard, ink.slate, ink.gilt],
    [dark.blinds, town.streetlamp, town.skyline, dark.keyhole],
  ),
  style(
    /crime.*horror/,
    "serif wide gothic",
    [ink.blood, ink.slate, ink.silver],
    [dark.eye, dark.doorway, dark.keyhole, dark.fingerprint, eerie.drips],
  ),
  style(
    /horror.*sci/,
    "wide gothic",
    [ink.venom, ink.blood, ink.abyss, ink.slate],
    [space.eclipse, machine.corridor, space.visitors, dark.eye, eerie.fangs, eerie.hand],
  ),
  style(
    /horror/,
    "gothic serif wide",
    [ink.blood, ink.blood, ink.venom, ink.slate, ink.ember, ink.abyss],
    [...Object.values(eerie), land.forest, dark.doorway, dark.eye, land.tree],
  ),
  style(
    /documentary/,
    "bold gothic",
    [ink.mustard, ink.pool, ink.slate, ink.orchard],
    [flat.halftone, flat.fields, flat.profiles, flat.tiles],
  ),
  style(
    /animation|child|family/,
    "script slab serif",
    [ink.sherbet, ink.pool, ink.lagoon, ink.mint, ink.twilight, ink.orchard],
    [
      play.balloon,
      play.castle,
      play.party,
      flat.rainbow,
      play.fireworks,
      flat.sunburst,
      flat.ribbons,
      play.flowers,
      play.kite,
      town.village,
      play.fairground,
    ],
  ),
  style(
    /sci.*thriller/,
    "wide gothic bold",
    [ink.abyss, ink.neon, ink.venom, ink.ember, ink.slate],
    [machine.circuit, machine.corridor, space.eclipse, space.grid, space.monolith, town.skyline, dark.eye, dark.maze],
  ),
  style(
    /sci/,
    "wide wide bold gothic",
    [ink.abyss, ink.cobalt, ink.neon, ink.ember, ink.venom, ink.twilight, ink.slate, ink.mustard],
    [
      space.eclipse,
      space.planet,
      machine.corridor,
      space.grid,
      space.launch,
      space.moons,
      space.monolith,
      machine.atom,
      machine.circuit,
      machine.helmet,
      space.visitors,
    ],
  ),
  style(
    /music/,
    "script gothic serif",
    [ink.neon, ink.plum, ink.cobalt, ink.rose],
    [town.record, town.stage, flat.fan, play.fireworks],
  ),
  style(
    /comedy.*romance/,
    "script serif",
    [ink.rose, ink.mint, ink.sherbet, ink.lagoon, ink.twilight],
    [
      play.hearts,
      play.flowers,
      play.cocktail,
      town.rain,
      flat.pair,
      town.windows,
      flat.ribbons,
      land.sunset,
      town.village,
      play.fairground,
    ],
  ),
  style(
    /\bwar\b/,
    "gothic slab wide",
    [ink.olive, ink.ember, ink.slate, ink.desert],
    [land.searchlights, land.searchlights, land.tree, land.summit, flat.blast],
  ),
  style(
    /adventure.*fantasy/,
    "serif wide",
    [ink.twilight, ink.orchard, ink.cobalt, ink.gilt, ink.plum],
    [play.castle, land.peaks, land.forest, land.summit, space.moons],
  ),
  style(
    /^crime drama$/,
    "gothic serif slab",
    [ink.mustard, ink.ember, ink.slate, ink.gilt, ink.cobalt],
    [town.skyline, town.streetlamp, dark.blinds, dark.stairs, town.arch, town.windows, dark.cards],
  ),
  style(
    /crime/,
    "gothic gothic bold slab",
    [ink.mustard, ink.blood, ink.ember, ink.slate, ink.abyss, ink.cobalt],
    [
      town.skyline,
      town.streetlamp,
      dark.blinds,
      flat.cutouts,
      dark.target,
      land.road,
      dark.cards,
      dark.fingerprint,
      town.bridge,
    ],
  ),
  style(
    /mystery/,
    "serif wide gothic",
    [ink.abyss, ink.slate, ink.plum, ink.blood, ink.venom],
    [dark.keyhole, dark.maze, dark.vertigo, dark.eye, dark.stairs, dark.doorway, dark.fingerprint, dark.clock],
  ),
  style(
    /action.*adventure/,
    "gothic slab serif",
    [ink.desert, ink.orchard, ink.lagoon, ink.ember, ink.cobalt],
    [land.peaks, land.summit, land.road, flat.blast, flat.speed, flat.bolt, land.sea],
  ),
  style(
    /action/,
    "gothic gothic bold",
    [ink.ember, ink.mustard, ink.cobalt, ink.blood, ink.abyss],
    [flat.blast, flat.speed, dark.target, land.road, town.skyline, town.bridge, flat.bolt],
  ),
  style(
    /thriller/,
    "gothic wide bold",
    [ink.blood, ink.abyss, ink.mustard, ink.slate, ink.ember],
    [dark.vertigo, dark.eye, dark.stairs, flat.cutouts, dark.maze, dark.doorway, dark.clock, land.lighthouse],
  ),
  style(
    /romance/,
    "serif serif wide",
    [ink.rose, ink.twilight, ink.mint, ink.plum],
    [land.sunset, flat.pair, town.rain, play.flowers, flat.profiles, town.arch, town.bridge, land.lighthouse],
  ),
  style(
    /comedy/,
    "script slab bold",
    [ink.sherbet, ink.pool, ink.lagoon, ink.mint, ink.mustard, ink.plum],
    [flat.tiles, play.crowd, flat.rainbow, flat.ribbons, flat.sunburst, flat.harlequin, play.cocktail, play.party],
  ),
  style(
    /adventure|fantasy/,
    "serif slab",
    [ink.orchard, ink.lagoon, ink.desert, ink.twilight],
    [land.peaks, land.sea, play.balloon, land.summit],
  ),
  style(
    /^/,
    "serif serif wide gothic",
    [ink.slate, ink.orchard, ink.plum, ink.desert, ink.lagoon, ink.twilight, ink.mustard, ink.abyss],
    [
      land.tree,
      town.arch,
      flat.profiles,
      flat.fields,
      town.windows,
      dark.stairs,
      land.road,
      flat.halftone,
      flat.pair,
      land.sunset,
      land.lighthouse,
      town.village,
      town.bridge,
      play.kite,
    ],
  ),
];

export const TITLE_SCENES = [
  [/\b(sea|ocean|pirates?|island|ship|boat|titanic|jaws|fish|river|lake|beach|nemo)\b/, land.sea],
  [/\b(planet|galaxy|interstellar)\b/, space.planet],
  [/\b(apollo|rocket)\b/, space.launch],
  [/\b(moon|moonlight|mars|martian)\b/, space.moons],
  [/\b(city|york|manhattan|chicago|metropolis|tokyo)\b/, town.skyline],
  [/\b(road|drive|driver|highway)\b/, land.road],
  [/\b(rain|umbrellas?)\b/, town.rain],
  [/\b(woods?|forest|witch)\b/, land.forest],
  [/\b(mountains?|everest)\b/, land.peaks],
  [/\b(castle|kingdom|princess)\b/, play.castle],
  [/\b(window|apartment|hotel)\b/, town.windows],
  [/\b(garden|flowers?|roses?|beauty)\b/, play.flowers],
  [/\b(sunset|sunrise)\b/, land.sunset],
  [/\b(casino|poker|sting)\b/, dark.cards],
  [/\b(time|hours?|minutes|midnight|clockwork)\b/, dark.clock],
  [/\b(bridges?)\b/, town.bridge],
  [/\b(robots?|robocop|wall.e|iron giant)\b/, machine.robot],
  [/\b(vertigo)\b/, dark.vertigo],
  [/\b(labyrinth|maze)\b/, dark.maze],
];

export const ERAS = [
  { before: 1945, palettes: [ink.silver, ink.gilt, ink.silver, ink.gilt], scenes: [flat.fan] },
  { before: 1968, palettes: [ink.mustard, ink.mint], scenes: [flat.cutouts] },
  { before: 1980, palettes: [ink.desert, ink.ember], scenes: [] },
  { before: 1990, palettes: [ink.neon], scenes: [] },
];
