// The frontier.

import { titleAbove, titleBelow } from "../layouts.js";
import { band, birds, figure, halo, hill, rays, spikes } from "../motifs.js";
import { disc, faint, line, place, polar, rect, ring, shape, times } from "../shapes.js";

const cactus = (ink) => [
  rect(-3.5, -52, 7, 56, ink, 3.5),
  line("M0-18h-7q-6 0-6-6v-14M0-26h7q6 0 6-6v-12", ink, 5),
  disc(-13, -38, 2.5, ink),
  disc(13, -44, 2.5, ink),
];

export function mesas(c, dice) {
  const butte = (x, w, h, ink) =>
    shape(`M${x - 20} 246l17-20 3-${h - 26} 4-6h${w * 0.5}l2 5h${w * 0.5 - 8}l4 ${h - 25} 20 20z`, ink);
  return titleAbove({ ground: c.paper, ink: c.night }, [
    band(168, c.glow),
    disc(dice.range(70, 130), 178, 58, c.mid),
    butte(dice.range(4, 22), 40, 78, c.dusk),
    butte(dice.range(140, 165), 26, 58, c.dusk),
    band(245, c.dusk),
    hill(268, 260, 12, c.night),
    place(dice.pick([34, 168]), 268, {}, cactus(c.night)),
    figure(100, 266, 1.25, c.night, true),
  ]);
}

export function saguaro(c, dice) {
  const x = dice.range(70, 130);
  return titleBelow({ ground: c.mid, ink: c.paper }, [
    times(5, (i) => faint(0.25, band(50 + i * 26, c.glow))),
    disc(200 - x, 78, 40, c.paper),
    hill(166, 176, 16, c.dusk),
    place(x > 100 ? 30 : 170, 176, { scale: 0.7 }, cactus(c.dusk)),
    place(x, 190, { scale: 2.7 }, cactus(c.night)),
    hill(192, 188, 8, c.night),
  ]);
}

export function badge(c, dice) {
  return titleBelow({ ground: c.dusk, ink: c.paper }, [
    faint(0.4, rays(100, 104, 18, c.night)),
    place(
      100,
      104,
      { turn: dice.range(-10, 10) },
      spikes(0, 0, 5, (inner) => (inner ? 38 : 78), c.glow),
      times(5, (i) => disc(...polar(0, 0, 76, i * 72), 7, c.glow)),
      ring(0, 0, 28, c.dusk, 2),
      spikes(0, 0, 5, (inner) => (inner ? 8 : 19), c.mid),
    ),
    band(198, c.night),
  ]);
}

export function standoff(c, dice) {
  const front = (x, top, w) => [
    rect(x, top, w, 250 - top, c.dusk),
    rect(x + w / 4, top - 7, w / 2, 8, c.dusk),
    rect(x + w / 2 - 3, top + 10, 6, 10, c.glow),
  ];
  const street = (flip) =>
    place(
      100,
      0,
      { flip },
      front(66, dice.range(150, 170), 38),
      front(42, dice.range(184, 198), 24),
      front(28, 212, 14),
    );
  return titleAbove({ ground: c.glow, ink: c.night }, [
    disc(100, 176, 56, c.paper),
    street(false),
    street(true),
    band(236, c.mid),
    shape("M94 262h12l22 38H72z", c.dusk),
    figure(100, 263, 2.5, c.night, true),
  ]);
}

export function stetson(c, dice) {
  const hat = [
    shape("M-34 4l8-46q10-12 26-3 16-9 26 3l8 46z", c.night),
    shape("M-33-8h66l2 11h-70z", c.glow),
    shape("M-78-16q18 20 78 18 60 2 78-18-4 40-78 40t-78-40z", c.night),
  ];
  return titleBelow({ ground: c.paper, ink: c.night }, [
    halo(100, 104, 84, 7, [c.mid, c.paper, c.mid]),
    place(100, 114, { turn: dice.range(-14, 14), scale: 1.1 }, hat),
  ]);
}

export function trestle(c, dice) {
  const engine = [
    shape("M0 0v-26h16v10h20v-8l-3-7h12l-3 7v8h5v9l8 7z", c.night),
    rect(4, -22, 7, 7, c.glow),
    times(3, (i) => rect(-30 - i * 30, -17, 27, 17, c.night, 2)),
  ];
  const x = dice.range(85, 115);
  return titleAbove({ ground: c.night, ink: c.paper }, [
    halo(100, 206, 96, 16, [c.dusk, c.mid, c.glow]),
    times(5, (i) => disc(x + 36 - i * 13, 168 - i * 7, 4 + i * 2.2, c.paper)),
    place(x, 208, {}, engine),
    birds(dice, 140, 150, c.night),
    rect(0, 208, 200, 5, c.night),
    times(7, (i) => line(`M${i * 30 - 5} 210v90m0-88l30 30-30 30m30-60l-30 30 30 30m-30-30h30`, c.night, 2)),
    hill(262, 262, -10, c.night),
  ]);
}
