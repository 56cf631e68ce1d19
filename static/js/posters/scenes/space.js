// Other worlds.

import { titleAbove, titleBelow } from "../layouts.js";
import { band, figure, halo, hill, stars } from "../motifs.js";
import { disc, faint, line, place, polar, polygon, rect, ring, shape, times } from "../shapes.js";

export function eclipse(c, dice) {
  const [x, y] = polar(100, 104, 7, dice.range(0, 360));
  return titleBelow({ ground: c.night, ink: c.paper }, [
    stars(dice, 4, 200, c.paper),
    faint(0.45, disc(100, 104, 92, c.dusk)),
    halo(100, 104, 78, 8, [c.dusk, c.mid, c.glow, c.paper]),
    disc(x, y, 53, c.night),
  ]);
}

export function planet(c, dice) {
  const rings = (sweep) =>
    [
      [92, 20, c.paper, 1.5],
      [80, 16, c.pop, 6],
    ].map(([w, h, ink, width]) => line(`M${-w} 0A${w} ${h} 0 0 ${sweep} ${w} 0`, ink, width));
  const cap = (y, ink) =>
    shape(`M${-Math.sqrt(52 ** 2 - y ** 2)} ${y}A52 52 0 ${+(y < 0)} 0 ${Math.sqrt(52 ** 2 - y ** 2)} ${y}z`, ink);
  return titleAbove({ ground: c.night, ink: c.paper }, [
    stars(dice, 104, 296, c.paper),
    disc(dice.pick([32, 168]), 268, 8, c.glow),
    place(
      100,
      198,
      { turn: dice.pick([-1, 1]) * dice.range(14, 30) },
      rings(1),
      disc(0, 0, 52, c.glow),
      cap(-24, c.mid),
      cap(-14, c.glow),
      cap(-8, c.mid),
      cap(26, c.dusk),
      rings(0),
    ),
  ]);
}

export function grid(c, dice) {
  const x = dice.range(85, 115);
  return titleAbove({ ground: c.night, ink: c.paper }, [
    stars(dice, 104, 200, c.paper),
    halo(x, 184, 68, 8, [c.mid, c.glow]),
    times(6, (i) => rect(0, 168 + i * 9, 200, 1 + i * 0.9, c.night)),
    band(220, c.dusk),
    times(15, (i) => line(`M${x + (i - 7) * 16} 220L${x + (i - 7) * 62} 300`, c.pop, 0.7)),
    times(7, (i) => line(`M0 ${220 + i * i * 2}h200`, c.pop, 0.7)),
  ]);
}

export function launch(c, dice) {
  const trail = (w, ink) => shape(`M${-w / 12} 0Q${-w / 8} 110 ${-w} 150H${w}Q${w / 8} 110 ${w / 12} 0z`, ink);
  const x = dice.range(80, 120);
  return titleBelow({ ground: c.dusk, ink: c.night }, [
    stars(dice, 4, 180, c.paper),
    disc(x > 100 ? 44 : 156, 56, 24, c.glow),
    place(
      x,
      58,
      {},
      trail(120, c.mid),
      trail(76, c.glow),
      trail(38, c.paper),
      shape("M0-42q9 12 6 32l7 12H-13l7-12q-3-20 6-32z", c.paper),
      disc(0, -22, 2.6, c.dusk),
    ),
    times(8, (i) => disc(i * 29, 204 + dice.range(-5, 5), 21, c.paper)),
    band(204, c.paper),
  ]);
}

export function moons(c, dice) {
  const moon = [
    [74, 92].map((r) => ring(0, 0, r, c.glow, 0.6)),
    disc(0, 0, 58, c.paper),
    faint(0.55, disc(16, -14, 12, c.glow), disc(-24, 10, 7, c.glow), disc(-8, -34, 5, c.glow)),
    disc(0, -74, 9, c.night),
  ];
  const x = dice.range(60, 140);
  return titleBelow({ ground: c.mid, ink: c.paper }, [
    place(x, dice.range(76, 116), { scale: dice.range(0.65, 1.2), turn: dice.range(-70, 70) }, moon),
    hill(150, 168, 36, c.dusk),
    hill(194, 180, -14, c.night),
    figure(200 - x, 191, 1, c.night),
  ]);
}

export function visitors(c, dice) {
  const x = dice.range(88, 112);
  return titleBelow({ ground: c.dusk, ink: c.paper }, [
    stars(dice, 4, 150, c.paper),
    polygon(c.mid, [x - 16, 62], [x + 16, 62], [x + 66, 196], [x - 66, 196]),
    polygon(c.glow, [x - 9, 62], [x + 9, 62], [x + 34, 196], [x - 34, 196]),
    place(
      x,
      54,
      { turn: dice.range(-8, 8) },
      disc(0, -8, 19, c.paper),
      shape("M-62 2q62-30 124 0-62 26-124 0z", c.night),
      times(5, (i) => disc(i * 18 - 36, 2, 2.2, c.glow)),
    ),
    place(x, 150, { turn: dice.range(-30, 30) }, figure(0, 0, 1.2, c.night)),
    hill(186, 190, 12, c.night),
  ]);
}

export function monolith(c, dice) {
  const x = dice.range(90, 110);
  return titleAbove({ ground: c.paper, ink: c.night }, [
    disc(x, 170, 58, c.mid),
    disc(x + dice.pick([-70, 70]), 136, 11, c.glow),
    band(244, c.glow),
    polygon(c.dusk, [x - 19, 256], [x + 25, 256], [x + 80, 300], [x - 10, 300]),
    rect(x - 19, 140, 38, 116, c.night),
    polygon(c.dusk, [x + 19, 140], [x + 25, 144], [x + 25, 256], [x + 19, 256]),
    figure(x - 48, 276, 0.9, c.night),
  ]);
}
