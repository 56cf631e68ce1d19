// Abstract prints.

import { titleAbove, titleAcross, titleBelow } from "../layouts.js";
import { band, halo, rays, spikes } from "../motifs.js";
import { disc, faint, line, place, polar, polygon, rect, ring, shape, times } from "../shapes.js";

export function tiles(c, dice) {
  const motifs = [
    "M-25-25h50a50 50 0 0 1-50 50z",
    "M-25 0a25 25 0 0 1 50 0zm0 25a25 25 0 0 1 50 0z",
    "M-19 0a19 19 0 0 0 38 0 19 19 0 0 0-38 0",
    "M-25 25q0-50 50-50 0 50-50 50",
    "M-25-25h50l-50 50z",
  ];
  const tile = (i) => {
    const pair = [dice.pick([c.night, c.mid, c.pop]), dice.pick([c.paper, c.glow])];
    const [under, over] = dice.pick([pair, pair.toReversed()]);
    return place(
      25 + (i % 4) * 50,
      25 + Math.floor(i / 4) * 50,
      { turn: dice.pick([0, 90, 180, 270]) },
      rect(-25, -25, 50, 50, under),
      shape(dice.pick(motifs), over),
    );
  };
  return titleBelow({ ground: c.paper, ink: c.night }, [place(0, -6, {}, times(16, tile))]);
}

export function rainbow(c, dice) {
  const bend = dice.pick([
    (r) => `M${100 - r} 300v-92a${r} ${r} 0 0 1 ${r * 2} 0v92`,
    (r) => `M0 ${212 - r}h90a${r} ${r} 0 0 1 ${r} ${r}v90`,
  ]);
  return titleAbove(
    { ground: c.paper, ink: c.night },
    [c.night, c.dusk, c.mid, c.glow, c.pop].map((ink, i) => line(bend(84 - i * 15), ink, 15.3)),
  );
}

export function ribbons(c, dice) {
  const sway = dice.pick([-1, 1]) * dice.range(26, 44);
  return titleAbove(
    { ground: c.glow, ink: c.night },
    [c.paper, c.mid, c.dusk, c.pop, c.paper, c.mid, c.night].map((ink, i) =>
      shape(`M${-10 - i * 9} ${136 + i * 23}q35 ${sway} 70 0t70 0 70 0 70 0V300H-70z`, ink),
    ),
  );
}

export function sunburst(c, dice) {
  return titleAcross({ ground: c.mid, ink: c.night }, [
    rays(100, 150, dice.pick([12, 16, 20]), c.glow),
    halo(100, 150, 92, 10, [c.night, c.paper]),
    times(28, (i) => disc(...polar(100, 150, 87, (i * 360) / 28), 2, c.paper)),
  ]);
}

export function harlequin(c, dice) {
  const diamond = (i) =>
    place(
      (i % 6) * 40 - (Math.floor(i / 6) % 2) * 20,
      Math.floor(i / 6) * 30,
      {},
      shape("M0-30L20 0 0 30-20 0z", Math.floor(i / 6) % 2 ? c.paper : dice.pick([c.dusk, c.mid, c.glow, c.pop])),
    );
  return titleAcross({ ground: c.paper, ink: c.paper }, [
    times(66, diamond),
    rect(16, 88, 168, 124, c.night, 8),
    line("M22 94h156v112H22z", c.glow, 0.7),
  ]);
}

export function pair(c, dice) {
  const lens = `M0-${Math.sqrt(56 ** 2 - 28 ** 2)}a56 56 0 0 1 0 97 56 56 0 0 1 0-97`;
  return titleBelow({ ground: c.paper, ink: c.night }, [
    place(
      100,
      104,
      { turn: dice.range(-70, 70) },
      disc(-28, 0, 56, c.mid),
      disc(28, 0, 56, c.glow),
      shape(lens, c.night),
      ring(0, 0, 90, c.night, 0.5),
    ),
  ]);
}

export function blast(c, dice) {
  const [x, y] = [dice.range(75, 125), 102];
  return titleBelow({ ground: c.dusk, ink: c.paper }, [
    [
      [170, c.mid],
      [104, c.glow],
      [54, c.paper],
    ].map(([r, ink]) => spikes(x, y, 13, (inner) => r * (inner ? dice.range(0.38, 0.5) : dice.range(0.75, 1.1)), ink)),
    polygon(c.night, [0, 202], [200, 176], [200, 300], [0, 300]),
  ]);
}

export function speed(c, dice) {
  const streak = (i) =>
    rect(
      dice.range(-220, -130),
      i * 13 - 70,
      dice.range(170, 320),
      dice.pick([3, 8, 11]),
      dice.pick([c.mid, c.mid, c.glow, c.paper, c.dusk]),
      5,
    );
  return titleAbove({ ground: c.night, ink: c.paper }, [
    disc(134, 184, 52, c.mid),
    place(100, 232, { turn: -24 }, times(13, streak)),
  ]);
}

export function fields(c, dice) {
  const split = dice.range(84, 128);
  const patch = (y, h, ink) =>
    times(3, () => faint(0.62, rect(16 + dice.range(-2, 2), y + dice.range(-2, 2), 168, h, ink, 4)));
  return titleBelow({ ground: c.dusk, ink: c.paper }, [
    patch(16, split - 22, c.glow),
    patch(split + 2, 188 - split, c.mid),
  ]);
}

export function halftone(c, dice) {
  const [x, y] = [dice.range(50, 150), dice.range(60, 130)];
  const dot = (px, py) => disc(px, py, Math.max(0.7, 7.6 - Math.hypot(px - x, py - y) / 17), c.night);
  return titleBelow({ ground: c.paper, ink: c.night }, [
    disc(200 - x, 104, 62, c.mid),
    times(169, (i) => dot(16 + (i % 13) * 14, 18 + Math.floor(i / 13) * 14)),
  ]);
}

export function fan(c, dice) {
  const blades = dice.pick([9, 13]);
  return titleAbove({ ground: c.night, ink: c.paper }, [
    times(blades, (i) =>
      place(
        100,
        262,
        { turn: (i / (blades - 1) - 0.5) * 140 },
        polygon(i % 2 ? c.mid : c.glow, [0, 0], [-9, -116], [0, i % 2 ? -126 : -146], [9, -116]),
      ),
    ),
    halo(100, 262, 52, 7, [c.night, c.glow, c.night, c.paper]),
    band(262, c.night),
    times(3, (i) => rect(24 + i * 18, 267 + i * 7, 152 - i * 36, 2, c.glow)),
  ]);
}

export function bolt(c, dice) {
  const flash = (x, ink) => place(100 + x, 104, { turn: 8 }, shape("M14-92L-48 14h38L-22 92 50-24H8L40-92z", ink));
  return titleBelow({ ground: c.mid, ink: c.paper }, [
    faint(0.35, rays(100, 104, dice.pick([10, 14]), c.dusk)),
    disc(100, 104, 66, c.night),
    flash(7, c.dusk),
    flash(0, c.glow),
    band(198, c.night),
  ]);
}

export function cutouts(c, dice) {
  const strip = (x, length, ink) =>
    polygon(
      ink,
      [x, -5],
      [x + dice.range(17, 24), -5],
      [x + dice.range(16, 27), length + dice.range(-6, 6)],
      [x + dice.range(-4, 4), length],
    );
  const odd = dice.pick([1, 2, 4, 5]);
  return titleBelow({ ground: c.glow, ink: c.night }, [
    disc(dice.range(60, 140), 128, 54, c.mid),
    times(7, (i) => strip(4 + i * 28, i === odd ? 184 : dice.range(60, 160), i === odd ? c.paper : c.night)),
  ]);
}

export function profiles(c) {
  const face =
    "M-150 0H6C16 14 21 30 20 46c0 6-3 9-2 14 3 10 14 22 15 29 0 4-7 5-10 7-1 4 4 8 3 11l-5 3c3 2 4 4 3 6-2 3-5 4-5 8 1 7 2 14-6 17-8 2-20-1-26 3-5 8-6 24-4 56h-133z";
  return titleBelow({ ground: c.paper, ink: c.paper }, [
    place(
      100,
      -2,
      {},
      [c.glow, c.mid, c.dusk, c.night].map((ink, i) => place(44 - i * 30, 0, { scale: 1.1 }, shape(face, ink))),
    ),
    band(196, c.night),
  ]);
}
