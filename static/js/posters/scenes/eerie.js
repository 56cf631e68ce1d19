// Horror.

import { titleAbove, titleBelow } from "../layouts.js";
import { band, halo, hill, stars } from "../motifs.js";
import { disc, faint, line, place, polygon, rect, shape, times } from "../shapes.js";

const bats = (dice, ink) =>
  times(4, (i) =>
    place(
      36 + i * 42,
      dice.range(24, 70),
      { scale: dice.range(0.5, 1), turn: dice.range(-25, 25) },
      shape("M0-2l2-3 1 3q6 0 11-4-2 5 0 9-4-3-7 1-4-2-7 3-3-5-7-3-3-4-7-1 2-4 0-9 5 4 11 4l1-3z", ink),
    ),
  );

export function drips(c, dice) {
  const run = (ink, low, high) =>
    shape(
      `M-6 0v40${times(9, () => {
        const [w, drop] = [dice.range(4, 8), dice.range(low, high)];
        return `v${drop}a${w} ${w} 0 0 0 ${w * 2} 0v${-drop}a${12 - w} ${12 - w} 0 0 1 ${24 - w * 2} 0`;
      }).join("")}V0z`,
      ink,
    );
  return titleBelow({ ground: c.paper, ink: c.night }, [run(c.mid, 50, 146), run(c.night, 4, 70)]);
}

export function house(c, dice) {
  const lit = dice.pick([0, 1, 2, 3]);
  const panes = [
    [-5, -66],
    [-29, -30],
    [-5, -36],
    [21, -24],
  ].map(([x, y], i) => rect(x, y, 9, 13, i === lit ? c.paper : c.dusk));
  return titleBelow({ ground: c.dusk, ink: c.paper }, [
    halo(100, 100, 96, 26, [c.mid, c.glow]),
    bats(dice, c.night),
    shape("M-10 200q110-70 220 0v100H-10z", c.night),
    place(
      100,
      170,
      { turn: dice.range(-4, 4) },
      shape("M-38 6v-44h-5l10-16h5v-12h7v12h7v-20h-4L0-108l18 34h-4v26h16l14 16h-5V6z", c.night),
      panes,
    ),
  ]);
}

export function hand(c, dice) {
  const fingers = [
    "M-16-50l-16-14-4-18",
    "M-12-68l-9-26 4-22",
    "M-3-72l-1-30 8-22",
    "M6-70l9-27 10-15",
    "M13-62l16-17 9-6",
  ].map((d) => line(d, c.night, 7.5, "round"));
  return titleAbove({ ground: c.night, ink: c.paper }, [
    halo(100, 200, 88, 14, [c.dusk, c.mid]),
    place(
      100,
      274,
      { turn: dice.range(-12, 12), scale: 1.1 },
      fingers,
      shape("M-13 20l2-54-10-18 5-20 14-4 14 4 6 14-8 24 4 54z", c.night),
    ),
    hill(268, 272, 12, c.night),
  ]);
}

export function graves(c, dice) {
  const marker = (x, y, scale) =>
    place(
      x,
      y,
      { scale, turn: dice.range(-12, 12) },
      dice.pick([rect(-9, -26, 18, 34, c.night, 9), line("M0 6v-42m-11 12h22", c.night, 5.5)]),
    );
  const x = dice.range(70, 130);
  return titleBelow({ ground: c.dusk, ink: c.paper }, [
    stars(dice, 4, 120, c.glow),
    disc(x, 66, 38, c.paper),
    disc(x + 15, 57, 33, c.dusk),
    hill(128, 140, 22, c.mid),
    faint(0.5, hill(156, 150, -14, c.glow)),
    marker(30, 186, 1.3),
    marker(76, 184, 0.9),
    marker(122, 190, 1.9),
    marker(172, 188, 1.1),
    hill(184, 188, 8, c.night),
  ]);
}

export function fangs(c, dice) {
  const jaw = (side) =>
    times(9, (i) => {
      const [x, curve] = [16 + i * 21, (i - 4) ** 2 * 2.6];
      return polygon(
        c.paper,
        [x - 11, 104 + side * (72 - curve)],
        [x + 11, 104 + side * (72 - curve)],
        [x, 104 + side * (72 - curve - (i % 4 === 2 ? 54 : dice.range(24, 32)))],
      );
    });
  const gum = (side) =>
    shape(
      `M-10 ${104 + side * 104}V${104 + side * 6}Q100 ${104 + side * 130} 210 ${104 + side * 6}V${104 + side * 104}z`,
      c.mid,
    );
  return titleBelow({ ground: c.night, ink: c.night }, [jaw(1), jaw(-1), gum(1), gum(-1), band(200, c.mid)]);
}
