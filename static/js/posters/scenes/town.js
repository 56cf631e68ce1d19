// Streets and rooms.

import { titleAbove, titleBelow } from "../layouts.js";
import { band, birds, figure, halo, hill } from "../motifs.js";
import { disc, faint, line, place, polygon, rect, ring, shape, times } from "../shapes.js";

export function skyline(c, dice) {
  const tower = (x, w, top) => [
    rect(x, top, w, 220 - top, c.night),
    rect(x + w / 4, top - 7, w / 2, 8, c.night),
    dice.range(0, 1) < 0.3 && rect(x + w / 2 - 0.6, top - 24, 1.2, 18, c.night),
    times(
      Math.floor((190 - top) / 8) * 3,
      (i) => dice.range(0, 1) < 0.3 && rect(x + 4.5 + (i % 3) * 6.5, top + 6 + Math.floor(i / 3) * 8, 2.6, 4, c.glow),
    ),
  ];
  return titleBelow({ ground: dice.pick([c.mid, c.glow]), ink: c.paper }, [
    disc(dice.range(55, 145), 72, 46, c.paper),
    times(10, (i) => rect(i * 21 - 5, dice.range(78, 132), 21.5, 140, c.dusk)),
    times(8, (i) => tower(i * 27 - 7, 24.5, dice.range(i === 2 ? 56 : 96, i === 2 ? 76 : 160))),
    band(192, c.night),
  ]);
}

export function streetlamp(c, dice) {
  return titleBelow({ ground: c.night, ink: c.paper }, [
    place(
      100,
      0,
      {},
      polygon(c.dusk, [4, 36], [-84, 186], [92, 186]),
      polygon(c.mid, [4, 36], [-52, 186], [60, 186]),
      shape("M-52 186a56 9 0 0 0 112 0 56 9 0 0 0-112 0", c.glow),
      line("M-70 190V44q0-22 24-22h32q18 0 18 12", c.glow, 2),
      shape("M-7 42a11 10 0 0 1 22 0z", c.paper),
      figure(dice.range(-6, 18), 188, 2.5, c.night, true),
    ),
  ]);
}

export function bridge(c, dice) {
  const pylon = (x) => [rect(x - 5, 62, 10, 130, c.night), rect(x - 7, 58, 14, 5, c.night)];
  return titleBelow({ ground: c.glow, ink: c.paper }, [
    disc(dice.range(70, 130), 84, 52, c.paper),
    times(10, (i) => rect(i * 20, dice.range(122, 152), 20.5, 60, c.mid)),
    band(168, c.dusk),
    line("M-10 130Q20 116 36 62q64 140 128 0 16 54 46 68", c.night, 2),
    times(11, (i) => line(`M${45 + i * 11} ${132 - 70 * ((i * 11 - 55) / 64) ** 2}V150`, c.night, 0.7)),
    pylon(36),
    pylon(164),
    rect(0, 148, 200, 6, c.night),
    band(190, c.night),
  ]);
}

export function windows(c, dice) {
  const lit = dice.pick([5, 6, 9, 10]);
  const pane = (i) =>
    place(
      18 + (i % 4) * 44,
      16 + Math.floor(i / 4) * 60,
      {},
      rect(0, 0, 32, 46, i === lit ? c.glow : dice.pick([c.night, c.night, c.dusk])),
      i === lit ? figure(16, 56, 1.45, c.night) : line("M16 0v46M0 20h32", c.mid, 1.2),
      rect(-3, 46, 38, 3, c.paper),
      rect(0, 49, 32, 8, c.mid),
    );
  return titleBelow({ ground: c.mid, ink: c.paper }, [times(12, pane), band(196, c.night)]);
}

export function village(c, dice) {
  const home = (x, y, ink) =>
    place(
      x,
      y + dice.range(-9, 9),
      {},
      rect(-19, 0, 38, 120, ink),
      polygon(c.night, [-22, 1], [0, -dice.range(16, 26)], [22, 1]),
      times(4, (i) =>
        rect((i % 2) * 15 - 11, 9 + Math.floor(i / 2) * 17, 7, 10, dice.pick([c.paper, c.paper, c.night])),
      ),
    );
  return titleAbove({ ground: c.paper, ink: c.night }, [
    disc(dice.range(50, 150), 160, 46, c.glow),
    times(5, (i) => home(20 + i * 40, 188, i % 2 ? c.pop : c.dusk)),
    times(6, (i) => home(i * 40, 244, i % 2 ? c.mid : c.glow)),
    band(293, c.night),
  ]);
}

export function arch(c, dice) {
  const x = dice.range(84, 116);
  return titleBelow({ ground: c.dusk, ink: c.paper }, [
    rect(46, 22, 108, 240, c.glow, 54),
    disc(x, 108, 28, c.paper),
    birds(dice, 80, 62, c.dusk),
    hill(128, 142, 26, c.mid),
    figure(200 - x, 184, 2.1, c.night),
    rect(0, 100, 46, 90, c.dusk),
    rect(154, 100, 46, 90, c.dusk),
    line("M40 184V76a60 60 0 0 1 120 0v108", c.glow, 0.8),
    band(183, c.night),
  ]);
}

export function rain(c, dice) {
  const x = dice.range(85, 115);
  return titleAbove({ ground: c.dusk, ink: c.paper }, [
    faint(
      0.55,
      times(70, () => line(`M${dice.range(0, 210)} ${dice.range(108, 270)}l-4 15`, c.paper, 0.6)),
    ),
    band(272, c.night),
    faint(0.5, rect(x - 34, 279, 68, 2, c.glow), rect(x - 18, 286, 36, 2, c.glow)),
    figure(x - 12, 273, 2.7, c.night),
    figure(x + 14, 273, 2.5, c.night),
    place(
      x,
      190,
      { turn: 8 },
      line("M0-50v84", c.night, 1.6),
      shape(`M-56 0a56 44 0 0 1 112 0${"q-14-11-28 0".repeat(4)}`, c.glow),
    ),
  ]);
}

export function record(c, dice) {
  return titleAbove({ ground: c.glow, ink: c.night }, [
    disc(92, 212, 98, c.night),
    times(9, (i) => ring(92, 212, 42 + i * 6, c.dusk, 0.8)),
    halo(92, 212, 32, 29, [c.mid, c.paper]),
    place(
      184,
      126,
      { turn: dice.range(-4, 12) },
      line("M0 0v76l-26 32", c.paper, 3),
      disc(0, 0, 8, c.mid),
      place(-28, 110, { turn: 40 }, rect(-5, -8, 10, 18, c.paper, 2)),
    ),
  ]);
}

export function stage(c, dice) {
  const curtain = (flip) =>
    place(
      100,
      0,
      { flip },
      times(5, (i) =>
        shape(`M${8 + i * 19} 0Q${14 + i * 18} 96 ${76 + i * 5} 128L${68 + i * 7} 192H100V0z`, i % 2 ? c.dusk : c.mid),
      ),
    );
  return titleBelow({ ground: c.night, ink: c.paper }, [
    disc(100, 140, 44, c.glow),
    band(178, c.night),
    figure(100 + dice.range(-6, 6), 179, 2.1, c.night, true),
    curtain(false),
    curtain(true),
    times(8, (i) => disc(12.5 + i * 25, 2, 14, c.glow)),
  ]);
}
