// Fairy tales, parties and days out.

import { titleAbove, titleBelow } from "../layouts.js";
import { band, cloud, figure, halo, hill, spikes, stars } from "../motifs.js";
import { disc, line, place, polar, polygon, rect, ring, shape, times } from "../shapes.js";

export function castle(c, dice) {
  const turret = (x, top, w) => [
    rect(x - w / 2, top, w, 270 - top, c.night),
    polygon(c.night, [x - w / 2 - 3, top + 1], [x, top - w * 1.9], [x + w / 2 + 3, top + 1]),
    rect(x - 1.5, top + 7, 3, 7, c.glow, 1.5),
  ];
  return titleAbove({ ground: c.dusk, ink: c.paper }, [
    stars(dice, 105, 240, c.paper),
    halo(100, 192, 78, 14, [c.mid, c.glow]),
    cloud(26, 214, 1.5, c.paper),
    cloud(178, 180, 1.1, c.paper),
    rect(60, 226, 80, 50, c.night),
    times(5, (i) => turret(60 + i * 20, 168 + Math.abs(i - 2) * 20 + dice.range(-9, 9), i === 2 ? 17 : 12)),
    shape("M-10 300Q40 250 100 252t110 48z", c.night),
    shape("M93 262v-14a7 7 0 0 1 14 0v14l22 38H84z", c.glow),
  ]);
}

export function balloon(c, dice) {
  const gore = (w, ink) =>
    shape(`M0-44C${w * 1.4}-44 ${w * 1.3} 10 ${w / 5} 38H${-w / 5}C${-w * 1.3} 10 ${-w * 1.4}-44 0-44z`, ink);
  return titleAbove({ ground: c.paper, ink: c.night }, [
    disc(dice.pick([30, 170]), 246, 44, c.glow),
    cloud(34, 176, 1.2, c.glow),
    cloud(170, 146, 0.9, c.glow),
    hill(258, 272, 34, c.pop),
    hill(292, 266, -14, c.dusk),
    place(
      dice.range(85, 115),
      166,
      { turn: dice.range(-7, 7), scale: 1.1 },
      gore(42, c.mid),
      gore(28, c.glow),
      gore(12, c.mid),
      line("M-7 38l2 11M7 38l-2 11", c.night),
      rect(-6.5, 48, 13, 9, c.night, 2),
    ),
  ]);
}

export function flowers(c, dice) {
  const bloom = (x, y, r, ink) => [
    line(`M${x} ${y}V300`, c.night, 1.6),
    shape(`M${x} ${y + r + 36}q0-20 19-22-1 20-19 22m0 14q0-18-17-20 1 18 17 20z`, c.dusk),
    times(7, (i) => place(x, y, { turn: (i * 360) / 7 + x }, disc(0, -r * 0.62, r * 0.38, ink))),
    disc(x, y, r * 0.5, ink),
    disc(x, y, r * 0.28, c.night),
  ];
  return titleAbove(
    { ground: c.paper, ink: c.night },
    [
      [98, 152, 36, c.mid],
      [36, 196, 26, c.glow],
      [162, 188, 28, c.pop],
      [68, 246, 17, c.pop],
      [130, 244, 19, c.glow],
    ].map(([x, y, r, ink]) => bloom(x + dice.range(-5, 5), y + dice.range(-6, 10), r, ink)),
  );
}

export function fireworks(c, dice) {
  const burst = (x, y, r, ink) => [
    spikes(x, y, 16, (inner) => (inner ? r * 0.22 : r), ink),
    disc(x, y, r * 0.12, c.night),
    times(16, (i) => place(x, y, { turn: i * 22.5 + 11 }, disc(0, -r * 0.85, r / 28, c.paper))),
  ];
  return titleBelow({ ground: c.night, ink: c.paper }, [
    stars(dice, 6, 190, c.glow),
    burst(dice.range(62, 78), 74, 56, c.glow),
    burst(150, dice.range(120, 140), 42, c.mid),
    burst(160, 42, 25, c.pop),
    burst(52, 164, 22, c.pop),
  ]);
}

export function kite(c, dice) {
  const sail = [
    [0, -34, 24, 0],
    [24, 0, 0, 44],
    [0, 44, -24, 0],
    [-24, 0, 0, -34],
  ].map((corners, i) => polygon(i % 2 ? c.paper : c.mid, [0, 0], corners));
  return titleBelow({ ground: c.glow, ink: c.paper }, [
    place(
      100,
      0,
      {},
      cloud(-56, 56, 1.4, c.paper),
      cloud(66, 138, 1, c.paper),
      line("M34 54Q10 140-48 166", c.night, 0.7),
      line("M16 92q-22 6-18 20t-22 12", c.mid, 2),
      place(34, 54, { turn: dice.range(20, 30) }, sail),
      place(-100, 0, {}, hill(172, 168, -22, c.dusk), hill(190, 196, 12, c.night)),
      figure(-52, 187, 1, c.night),
    ),
  ]);
}

export function crowd(c, dice) {
  const odd = dice.pick([1, 3, 4, 5, 7]);
  const face = (i) =>
    place(
      38 + (i % 3) * 62,
      36 + Math.floor(i / 3) * 62,
      { turn: dice.range(-22, 22) },
      disc(0, 0, 28, i === odd ? c.paper : dice.pick([c.glow, c.glow, c.mid, c.pop])),
      [-9, 9].map((x) => rect(x - 2.2, -11, 4.4, 9, c.night, 2.2)),
      i === odd
        ? disc(0, 11, 6, c.night)
        : dice.pick([shape("M-14 4a14 14 0 0 0 28 0z", c.night), line("M-14 5a15 15 0 0 0 28 0", c.night, 2.6)]),
    );
  return titleBelow({ ground: c.night, ink: c.paper }, [times(9, face)]);
}

export function party(c, dice) {
  const float = ([x, y, ink]) => [
    line(`M${x} ${y + 28}Q${x} 170 100 196`, c.night, 0.6),
    place(
      x,
      y,
      { turn: (x - 100) / 4 + dice.range(-6, 6) },
      shape("M0 28C-34 12-28-30 0-30S34 12 0 28l4 5h-8z", ink),
      line("M-14-8q1-11 10-14", c.paper, 2),
    ),
  ];
  return titleBelow({ ground: c.paper, ink: c.night }, [
    times(26, () =>
      place(
        dice.range(6, 194),
        dice.range(6, 190),
        { turn: dice.range(0, 180) },
        rect(0, 0, 6, 2, dice.pick([c.night, c.mid, c.glow, c.pop])),
      ),
    ),
    [
      [74, 52, c.glow],
      [128, 48, c.dusk],
      [48, 98, c.pop],
      [154, 96, c.glow],
      [102, 96, c.mid],
    ].map(float),
  ]);
}

export function cocktail(c, dice) {
  const glass = (ink) => [
    polygon(ink, [-32, -52], [32, -52], [0, -12]),
    line("M-42-64h84L0-12zM0-12v58m-22 0h44", c.paper, 2),
    disc(7, -42, 5, c.night),
    line("M-2-30l30-48", c.paper),
  ];
  return titleAbove({ ground: c.dusk, ink: c.paper }, [
    disc(100, 212, 84, c.night),
    place(62, 226, { turn: dice.range(6, 12), scale: 0.9 }, glass(c.mid)),
    place(138, 226, { turn: dice.range(6, 12) * -1, scale: 0.9, flip: true }, glass(c.glow)),
    spikes(100, 148, 6, (inner) => (inner ? 3 : 13), c.paper),
  ]);
}

export function hearts(c, dice) {
  const turn = dice.range(-12, 12);
  const heart = (scale, ink) =>
    place(
      100,
      100,
      { scale, turn },
      shape("M0 9C-6 5-10 1-10-3a5.2 5.2 0 0 1 10-2 5.2 5.2 0 0 1 10 2C10 1 6 5 0 9z", ink),
    );
  return titleBelow({ ground: c.dusk, ink: c.paper }, [
    [c.mid, c.glow, c.paper, c.pop, c.mid, c.paper].map((ink, i) => heart(14.5 - i * 2.5, ink)),
    band(196, c.night),
  ]);
}

export function fairground(c, dice) {
  const turn = dice.range(0, 30);
  const cabin = (i) => [
    line(`M100 192L${polar(100, 192, 68, turn + i * 30)}`, c.paper, 0.8),
    place(...polar(100, 192, 68, turn + i * 30), {}, shape("M-9 1h18a9 11 0 0 1-18 0z", [c.mid, c.glow, c.pop][i % 3])),
  ];
  return titleAbove({ ground: c.dusk, ink: c.paper }, [
    [68, 44].map((r) => ring(100, 192, r, c.paper, 1.5)),
    times(12, cabin),
    line("M66 290l34-98 34 98", c.night, 5),
    disc(100, 192, 8, c.glow),
    band(282, c.night),
  ]);
}
