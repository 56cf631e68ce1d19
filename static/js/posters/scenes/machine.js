// Machines and laboratories.

import { titleAbove, titleBelow } from "../layouts.js";
import { band, figure, halo } from "../motifs.js";
import { disc, line, place, polar, polygon, rect, ring, times } from "../shapes.js";

export function corridor(c, dice) {
  const sides = dice.pick([4, 6, 8]);
  const frame = (r, ink) => polygon(ink, ...times(sides, (i) => polar(100, 108, r, ((i + 0.5) * 360) / sides)));
  return titleBelow({ ground: c.night, ink: c.paper }, [
    [c.dusk, c.mid, c.glow].map((ink, i) => [frame(92 - i * 20, ink), frame(76 - i * 19, c.night)]),
    frame(35, c.paper),
    times(sides, (i) =>
      line(
        `M${polar(100, 108, 37, ((i + 0.5) * 360) / sides)}L${polar(100, 108, 96, ((i + 0.5) * 360) / sides)}`,
        c.night,
        2.5,
      ),
    ),
    figure(100, 138, 1.45, c.night),
  ]);
}

export function helmet(c, dice) {
  return titleAbove({ ground: c.mid, ink: c.night }, [
    ring(100, 196, 84, c.glow, 0.8),
    rect(14, 256, 172, 90, c.paper, 44),
    rect(56, 244, 88, 18, c.dusk, 7),
    rect(30, 176, 140, 36, c.dusk, 8),
    disc(100, 190, 64, c.paper),
    rect(50, 156, 100, 72, c.night, 36),
    disc(dice.range(86, 114), 196, 13, c.glow),
    times(9, () => disc(dice.range(66, 134), dice.range(170, 216), 0.7, c.paper)),
    line("M62 186q2-16 18-19", c.paper, 3),
    rect(126, 276, 24, 12, c.pop, 2),
  ]);
}

export function robot(c, dice) {
  const eyes = dice.pick([
    [-22, 22].map((x) => halo(x, -6, 15, 6, [c.paper, c.mid])),
    [rect(-38, -16, 76, 18, c.dusk, 9), disc(dice.range(-24, 24), -7, 7, c.glow)],
  ]);
  return titleBelow({ ground: c.paper, ink: c.paper }, [
    disc(100, 104, 86, c.glow),
    rect(86, 140, 28, 50, c.dusk),
    place(
      100,
      106,
      { turn: dice.range(-9, 9) },
      line("M0-44v-22", c.night, 3),
      disc(0, -70, 7, c.mid),
      rect(-62, -16, 124, 30, c.mid, 6),
      rect(-52, -46, 104, 92, c.night, dice.pick([10, 30])),
      eyes,
      times(5, (i) => rect(i * 10 - 23, 22, 6, 12, c.paper, 1)),
    ),
    rect(22, 168, 156, 60, c.night, 26),
    band(194, c.night),
  ]);
}

export function atom(c, dice) {
  const turn = dice.range(0, 60);
  const orbit = (ink, i) =>
    place(
      100,
      106,
      { turn: turn + i * 60 },
      line("M-84 0a84 30 0 0 0 168 0 84 30 0 0 0-168 0", c.night, 1.8),
      disc(i % 2 ? 59 : -59, 21, 8, ink),
    );
  return titleBelow({ ground: c.glow, ink: c.night }, [
    disc(100, 106, 62, c.paper),
    [c.mid, c.dusk, c.pop].map(orbit),
    halo(100, 106, 19, 9, [c.night, c.mid]),
  ]);
}

export function circuit(c, dice) {
  const trace = (i) => {
    const [x, reach, side] = [i * 9 - 18, dice.range(40, 56), (i - 2) * dice.range(7, 11)];
    return [
      line(`M${x} -28V${-reach + 8}l${side} ${-Math.abs(side)}V${-reach - 30}`, c.mid, 1.8),
      halo(x + side, -reach - 32, 4, 2, [c.glow, c.night]),
    ];
  };
  return titleBelow({ ground: c.night, ink: c.paper }, [
    times(4, (side) => place(100, 104, { turn: side * 90 }, times(5, trace))),
    rect(70, 74, 60, 60, c.dusk, 5),
    halo(100, 104, 21, 7, [c.mid, c.glow, c.paper]),
  ]);
}
