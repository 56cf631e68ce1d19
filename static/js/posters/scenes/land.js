// Open country and the sea.

import { titleAbove, titleBelow } from "../layouts.js";
import { band, birds, figure, halo, hill, rays } from "../motifs.js";
import { disc, faint, line, place, polygon, rect, shape, times } from "../shapes.js";

export function peaks(c, dice) {
  const range = (y, rise, ink) =>
    polygon(
      ink,
      [-30, 300],
      ...times(7, (i) => [i * 42 - 26 + dice.range(-10, 10), y - (i % 2) * dice.range(rise / 2, rise)]),
      [230, 300],
    );
  const x = dice.range(80, 120);
  return titleBelow({ ground: c.glow, ink: c.paper }, [
    faint(0.45, disc(200 - x * 1.4, 66, 62, c.paper)),
    disc(200 - x * 1.4, 66, 34, c.paper),
    polygon(c.mid, [x - 110, 200], [x, 48], [x + 110, 200]),
    polygon(c.dusk, [x, 48], [x - 8, 84], [x + 12, 104], [x - 4, 200], [x + 110, 200]),
    range(182, 44, c.dusk),
    range(204, 26, c.night),
    birds(dice, 140, 44, c.night),
  ]);
}

export function sea(c, dice) {
  const swell = (y, i) =>
    shape(`M${-(i % 2) * 20 - 10} ${y}${"q20 20 40 0".repeat(7)}V300H-40z`, [c.mid, c.dusk, c.pop, c.dusk, c.night][i]);
  const boat = [shape("M-2-8v-58q-8 34-32 58zM2-8v-48q22 22 24 48z", c.night), shape("M-32-4h62l-10 14h-42z", c.night)];
  return titleAbove({ ground: c.paper, ink: c.night }, [
    disc(dice.range(70, 130), 182, 60, c.glow),
    place(dice.range(75, 125), 208, { turn: dice.range(-8, 8) }, boat),
    times(5, (i) => swell(207 + i * 18, i)),
  ]);
}

export function sunset(c, dice) {
  const x = dice.range(78, 122);
  return titleBelow({ ground: c.mid, ink: c.paper }, [
    faint(0.3, disc(x, 128, 112, c.glow), disc(x, 128, 84, c.glow)),
    disc(x, 128, 56, c.glow),
    band(136, c.night),
    times(8, (i) =>
      rect(x - 54 + i * 6 + dice.range(-7, 7), 141 + i * 7, 108 - i * 12, 2.6, i < 4 ? c.glow : c.mid, 1.3),
    ),
    figure(x - 7, 136.5, 1.15, c.night),
    figure(x + 5, 136.5, 1.05, c.night),
    birds(dice, 30, 46, c.night),
  ]);
}

export function tree(c, dice) {
  const x = dice.range(80, 120);
  const bough = (px, py, angle, length, depth) => {
    const [tx, ty] = [px + Math.sin(angle) * length, py - Math.cos(angle) * length];
    const twigs =
      depth &&
      [-1, 1].map((side) =>
        bough(tx, ty, angle + side * dice.range(0.25, 0.62), length * dice.range(0.66, 0.82), depth - 1),
      );
    return [line(`M${px} ${py}L${tx} ${ty}`, c.night, 0.5 + depth * depth * 0.17), twigs];
  };
  return titleBelow({ ground: c.paper, ink: c.paper }, [
    disc(x, 98, 72, dice.pick([c.glow, c.mid])),
    hill(176, 160, -20, c.dusk),
    bough(x, 196, 0, 42, 5),
    hill(190, 192, 10, c.night),
    figure(x + 30, 194, 0.8, c.night),
  ]);
}

export function forest(c, dice) {
  const trunks = (count, width, ink) =>
    times(count, (i) => {
      const x = ((i + dice.range(0.15, 0.85)) * 200) / count;
      return (
        Math.abs(x - 100) > width * 3 && [
          line(`M${x} 215l${dice.range(-7, 7)}-220`, ink, width),
          line(`M${x} ${dice.range(50, 130)}l${dice.pick([-18, 18])}-30v-22`, ink, width / 3),
        ]
      );
    });
  return titleBelow({ ground: c.dusk, ink: c.paper }, [
    halo(100, 132, 104, 34, [c.mid, c.glow]),
    trunks(13, 2.6, c.dusk),
    trunks(6, 9, c.night),
    hill(190, 186, 6, c.night),
    figure(100, 190, 1.2, c.night),
  ]);
}

export function road(c, dice) {
  const x = dice.range(80, 120);
  return titleAbove({ ground: c.night, ink: c.paper }, [
    halo(x, 196, 84, 20, [c.dusk, c.mid, c.glow]),
    band(196, c.dusk),
    polygon(c.night, [x - 2, 196], [x + 2, 196], [215, 300], [-15, 300]),
    [0.08, 0.2, 0.4, 0.72].map((t) =>
      polygon(
        c.glow,
        ...[
          [t, -1],
          [t, 1],
          [t * 1.4, 1],
          [t * 1.4, -1],
        ].map(([far, side]) => [x + (100 - x + side * 4) * far, 196 + far * 104]),
      ),
    ),
    [0.16, 0.34, 0.66].map((t) =>
      line(`M${x + t * 135} ${196 + t * 58}v${-t * 130}m${-t * 16} ${t * 14}h${t * 32}`, c.night, t * 4.5),
    ),
  ]);
}

export function summit(c, dice) {
  return titleBelow({ ground: c.glow, ink: c.paper }, [
    faint(0.5, rays(100, 122, 18, c.mid, dice.range(0, 20))),
    disc(100, 112, 46, c.paper),
    hill(170, 178, 30, c.dusk),
    shape("M0 198l44-14 20-22 14-3 10-15h26l12 20 24 8 12 16 38 10v102H0z", c.night),
    figure(100, 145, 1.8, c.night),
  ]);
}

export function lighthouse(c, dice) {
  return titleBelow({ ground: c.dusk, ink: c.paper }, [
    place(
      100,
      0,
      {},
      faint(0.85, polygon(c.glow, [-36, 60], [110, dice.range(4, 24)], [110, dice.range(88, 108)])),
      polygon(c.mid, [-36, 60], [-110, 42], [-110, 80]),
      rect(-100, 160, 200, 40, c.mid),
      polygon(c.paper, [-45, 70], [-27, 70], [-20, 166], [-52, 166]),
      polygon(c.pop, [-47, 96], [-25, 96], [-23.6, 116], [-48.4, 116]),
      disc(-36, 60, 7, c.paper),
      shape("M-47 53l11-13 11 13zM-49 67h26v5h-26z", c.night),
      shape("M-100 150l40 4 48 6 14 16 30 10h68v114h-200z", c.night),
      birds(dice, 30, 132, c.night),
    ),
  ]);
}

export function searchlights(c, dice) {
  const plane = shape("M0-13q2 0 2 7l15 3v3L2 1l-1 8 5 2v2H-6v-2l5-2-1-8-15-1v-3l15-3q0-7 2-7z", c.night);
  const turn = dice.range(15, 50);
  return titleBelow({ ground: c.mid, ink: c.paper }, [
    [
      [30, 22],
      [165, -24],
      [110, -4],
    ].map(([x, lean]) =>
      faint(0.42, place(x, 205, { turn: lean + dice.range(-7, 7) }, polygon(c.paper, [0, 0], [-32, -260], [32, -260]))),
    ),
    [
      [112, 56, 1.7],
      [62, 80, 1.1],
      [132, 116, 1.1],
    ].map(([x, y, scale]) => place(x, y, { scale, turn }, plane)),
    hill(186, 192, 14, c.night),
    times(6, (i) => figure(22 + i * 13, 187 + dice.range(0, 2), 0.75, c.night)),
  ]);
}
