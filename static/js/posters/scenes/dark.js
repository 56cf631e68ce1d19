// Suspense.

import { titleAbove, titleBelow } from "../layouts.js";
import { band, figure, halo, spikes } from "../motifs.js";
import { disc, line, place, polygon, rect, shape, times } from "../shapes.js";

export function doorway(c, dice) {
  const lean = dice.range(-50, 50);
  return titleAbove({ ground: c.night, ink: c.paper }, [
    rect(73, 122, 54, 102, c.dusk),
    rect(78, 127, 44, 97, c.glow),
    polygon(c.mid, [78, 224], [122, 224], [190 + lean, 300], [10 + lean, 300]),
    figure(100, 224, 2.3, c.night),
    polygon(c.night, [94, 224], [106, 224], [124 + lean, 300], [76 + lean, 300]),
  ]);
}

export function eye(c, dice) {
  const x = 100 + dice.range(-14, 14);
  const lid = (w, ink) =>
    shape(`M${100 - w} 102Q100 ${102 - w * 1.05} ${100 + w} 102 100 ${102 + w * 1.05} ${100 - w} 102z`, ink);
  return titleBelow({ ground: c.night, ink: c.paper }, [
    lid(172, c.dusk),
    lid(150, c.night),
    lid(128, c.mid),
    lid(104, c.night),
    lid(84, c.paper),
    disc(x, 102, 36, c.mid),
    spikes(x, 102, 28, (inner) => (inner ? 17 : 33), c.glow),
    disc(x, 102, 17, c.night),
    disc(x + 9, 92, 4.5, c.paper),
  ]);
}

export function vertigo(c, dice) {
  const twist = dice.pick([-7, 7, 10]);
  return titleAbove({ ground: c.mid, ink: c.night }, [
    times(30, (i) =>
      place(
        100,
        202,
        { turn: i * twist, scale: 0.93 ** i },
        line("M-88 0a88 62 0 0 0 176 0 88 62 0 0 0-176 0", c.paper, 0.8 / 0.96 ** i),
      ),
    ),
    place(104, 222, { turn: dice.range(20, 50) }, figure(0, 0, 1.7, c.night)),
  ]);
}

export function keyhole(c, dice) {
  const hole = (scale, ink) => place(100, 92, { scale }, shape("M-11 19a22 22 0 1 1 22 0l10 46h-42z", ink));
  return titleBelow({ ground: c.night, ink: c.paper }, [
    place(0, -14, {}, hole(2.5, c.dusk)),
    place(0, -8, {}, hole(1.95, c.mid)),
    hole(1.35, c.glow),
    band(180, c.night),
    figure(100 + dice.range(-5, 5), 181, 1.6, c.night, true),
  ]);
}

export function stairs(c) {
  const flight = (x, y, ink) => shape(`M${x} ${y}${"v-14h20".repeat(14)}V300H${x}z`, ink);
  return titleBelow({ ground: c.paper, ink: c.paper }, [
    disc(62, 62, 36, c.glow),
    flight(-20, 180, c.mid),
    figure(90, 96, 1.25, c.night),
    flight(-20, 200, c.dusk),
    flight(-20, 220, c.night),
  ]);
}

export function blinds(c, dice) {
  return titleAbove({ ground: c.night, ink: c.paper }, [
    place(
      100,
      206,
      { turn: dice.pick([-12, 12]) },
      times(12, (i) => rect(-130, i * 15 - 76, 260, 5 + i * 0.6, i < 3 ? c.dusk : i < 8 ? c.mid : c.glow)),
    ),
    figure(dice.range(70, 130), 410, 8.4, c.night, true),
  ]);
}

export function target(c, dice) {
  const [x, y] = [dice.range(78, 122), 102];
  return titleBelow({ ground: c.paper, ink: c.night }, [
    halo(x, y, 88, 14, [c.night, c.paper, c.mid, c.paper, c.mid]),
    line(`M0 ${y}H${x - 34}m68 0H200M${x} 0V${y - 34}m0 68v60`, c.night, 1.2),
    figure(x, y + 24, 1.6, c.night),
    times(3, () =>
      place(
        dice.range(20, 180),
        dice.range(16, 60),
        {},
        spikes(0, 0, 7, (inner) => (inner ? 4 : dice.range(6, 10)), c.glow),
        disc(0, 0, 3, c.night),
      ),
    ),
  ]);
}

export function maze(c, dice) {
  const wall = (r) =>
    place(
      100,
      104,
      { turn: dice.range(0, 360) },
      line(`M0 ${-r}A${r} ${r} 0 1 1 ${-r * Math.sin(14 / r)} ${-r * Math.cos(14 / r)}`, c.paper, 3.4),
      r < 80 && line(`M0 ${r}v11`, c.paper, 3.4),
    );
  return titleBelow({ ground: c.dusk, ink: c.paper }, [
    disc(100, 104, 84, c.night),
    times(7, (i) => wall(18 + i * 11)),
    disc(100, 104, 9, c.glow),
  ]);
}

export function cards(c, dice) {
  const pips = [
    "M0-17C8-7 15-3 15 4a7 7 0 0 1-13 4l3 9H-5l3-9a7 7 0 0 1-13-4c0-7 7-11 15-21z",
    "M0-18L13 0 0 18-13 0z",
  ];
  const spread = dice.range(17, 24);
  const dealt = (i) =>
    place(
      100,
      186,
      { turn: (i - 1) * spread },
      rect(-40, -156, 80, 116, c.night, 7),
      rect(-39, -155, 78, 114, c.paper, 6),
      [
        [0, -98, 1.3],
        [-28, -141, 0.4],
      ].map(([x, y, scale]) => place(x, y, { scale }, shape(pips[i % 2], i % 2 ? c.mid : c.night))),
    );
  return titleBelow({ ground: c.dusk, ink: c.paper }, [
    disc(100, 104, 86, c.mid),
    times(3, dealt),
    halo(dice.range(40, 70), 164, 20, 4, [c.night, c.glow, c.night, c.glow]),
  ]);
}

export function fingerprint(c, dice) {
  const ridge = (i) =>
    `<ellipse rx="${4 + i * 6}" ry="${7 + i * 7.2}" fill="none" stroke="${c.night}" stroke-width="3" stroke-linecap="round" stroke-dasharray="${times(3, () => `${dice.range(20, 110)} 6`).join(" ")}"/>`;
  return titleBelow({ ground: c.paper, ink: c.night }, [
    disc(dice.pick([66, 134]), dice.range(70, 130), 48, c.mid),
    place(100, 106, { turn: dice.range(-20, 20) }, times(11, ridge)),
  ]);
}

export function clock(c, dice) {
  return titleBelow({ ground: c.mid, ink: c.paper }, [
    polygon(c.dusk, [46, 156], [154, 48], [300, 194], [190, 300]),
    halo(100, 102, 76, 7, [c.night, c.paper]),
    times(12, (i) => place(100, 102, { turn: i * 30 }, rect(-1.5, -63, 3, i % 3 ? 7 : 14, c.night))),
    [
      [38, 7],
      [58, 4],
    ].map(([length, width]) =>
      place(100, 102, { turn: dice.range(0, 360) }, polygon(c.night, [-width, 10], [0, -length], [width, 10])),
    ),
    disc(100, 102, 4, c.mid),
    band(196, c.night),
  ]);
}
