// Compositions in space. See landscapes.js for what a composition is.

import { band, disc, faint, figure, halo, hill, line, place, polar, polygon, rect, ring, shape, stars, times } from "./shapes.js";

export function eclipse(c, dice) {
  const [x, y] = polar(100, 104, 7, dice.range(0, 360));
  return { ground: c.night, ink: c.paper, title: "bottom", art: [
    stars(dice, 4, 200, c.paper), faint(0.45, disc(100, 104, 92, c.dusk)), halo(100, 104, 78, 8, [c.dusk, c.mid, c.glow, c.paper]), disc(x, y, 53, c.night)] };
}

export function planet(c, dice) {
  const rings = (sweep) => [[92, 20, c.paper, 1.5], [80, 16, c.pop, 6]].map(([w, h, ink, width]) => line(`M${-w} 0A${w} ${h} 0 0 ${sweep} ${w} 0`, ink, width));
  const cap = (y, ink) => shape(`M${-Math.sqrt(2704 - y * y)} ${y}A52 52 0 ${+(y < 0)} 0 ${Math.sqrt(2704 - y * y)} ${y}z`, ink);
  return { ground: c.night, ink: c.paper, title: "top", art: [
    stars(dice, 104, 296, c.paper), disc(dice.pick([32, 168]), 268, 8, c.glow),
    place(100, 198, { turn: dice.pick([-1, 1]) * dice.range(14, 30) }, rings(1), disc(0, 0, 52, c.glow), cap(-24, c.mid), cap(-14, c.glow), cap(-8, c.mid), cap(26, c.dusk), rings(0))] };
}

export function grid(c, dice) {
  const x = dice.range(85, 115);
  return { ground: c.night, ink: c.paper, title: "top", art: [
    stars(dice, 104, 200, c.paper), halo(x, 184, 68, 8, [c.mid, c.glow]), times(6, (i) => rect(0, 168 + i * 9, 200, 1 + i * 0.9, c.night)), band(220, c.dusk),
    times(15, (i) => line(`M${x + (i - 7) * 16} 220L${x + (i - 7) * 62} 300`, c.pop, 0.7)), times(7, (i) => line(`M0 ${220 + i * i * 2}h200`, c.pop, 0.7))] };
}

export function corridor(c, dice) {
  const sides = dice.pick([4, 6, 8]);
  const frame = (r, ink) => polygon(times(sides, (i) => polar(100, 108, r, ((i + 0.5) * 360) / sides)), ink);
  return { ground: c.night, ink: c.paper, title: "bottom", art: [
    [c.dusk, c.mid, c.glow].map((ink, i) => [frame(92 - i * 20, ink), frame(76 - i * 19, c.night)]), frame(35, c.paper),
    times(sides, (i) => line(`M${polar(100, 108, 37, ((i + 0.5) * 360) / sides)}L${polar(100, 108, 96, ((i + 0.5) * 360) / sides)}`, c.night, 2.5)), figure(100, 138, 1.45, c.night)] };
}

export function launch(c, dice) {
  const trail = (w, ink) => shape(`M${-w / 12} 0Q${-w / 8} 110 ${-w} 150H${w}Q${w / 8} 110 ${w / 12} 0z`, ink);
  const x = dice.range(80, 120);
  return { ground: c.dusk, ink: c.night, title: "bottom", art: [
    stars(dice, 4, 180, c.paper), disc(x > 100 ? 44 : 156, 56, 24, c.glow),
    place(x, 58, {}, trail(120, c.mid), trail(76, c.glow), trail(38, c.paper), shape("M0-42q9 12 6 32l7 12H-13l7-12q-3-20 6-32z", c.paper), disc(0, -22, 2.6, c.dusk)),
    times(8, (i) => disc(i * 29, 204 + dice.range(-5, 5), 21, c.paper)), band(204, c.paper)] };
}

export function moons(c, dice) {
  const moon = [[74, 92].map((r) => ring(0, 0, r, c.glow, 0.6)), disc(0, 0, 58, c.paper), faint(0.55, disc(16, -14, 12, c.glow), disc(-24, 10, 7, c.glow), disc(-8, -34, 5, c.glow)), disc(0, -74, 9, c.night)];
  const x = dice.range(60, 140);
  return { ground: c.mid, ink: c.paper, title: "bottom", art: [
    place(x, dice.range(76, 116), { scale: dice.range(0.65, 1.2), turn: dice.range(-70, 70) }, moon), hill(150, 168, 36, c.dusk), hill(194, 180, -14, c.night), figure(200 - x, 191, 1, c.night)] };
}

export function visitors(c, dice) {
  const x = dice.range(88, 112);
  return { ground: c.dusk, ink: c.paper, title: "bottom", art: [
    stars(dice, 4, 150, c.paper), polygon([[x - 16, 62], [x + 16, 62], [x + 66, 196], [x - 66, 196]], c.mid), polygon([[x - 9, 62], [x + 9, 62], [x + 34, 196], [x - 34, 196]], c.glow),
    place(x, 54, { turn: dice.range(-8, 8) }, disc(0, -8, 19, c.paper), shape("M-62 2q62-30 124 0-62 26-124 0z", c.night), times(5, (i) => disc(i * 18 - 36, 2, 2.2, c.glow))),
    place(x, 150, { turn: dice.range(-30, 30) }, figure(0, 0, 1.2, c.night)), hill(186, 190, 12, c.night)] };
}

export function helmet(c, dice) {
  return { ground: c.mid, ink: c.night, title: "top", art: [
    ring(100, 196, 84, c.glow, 0.8), rect(14, 256, 172, 90, c.paper, 44), rect(56, 244, 88, 18, c.dusk, 7), rect(30, 176, 140, 36, c.dusk, 8), disc(100, 190, 64, c.paper), rect(50, 156, 100, 72, c.night, 36),
    disc(dice.range(86, 114), 196, 13, c.glow), times(9, () => disc(dice.range(66, 134), dice.range(170, 216), 0.7, c.paper)), line("M62 186q2-16 18-19", c.paper, 3), rect(126, 276, 24, 12, c.pop, 2)] };
}

export function robot(c, dice) {
  const eyes = dice.pick([[-22, 22].map((x) => halo(x, -6, 15, 6, [c.paper, c.mid])), [rect(-38, -16, 76, 18, c.dusk, 9), disc(dice.range(-24, 24), -7, 7, c.glow)]]);
  return { ground: c.paper, ink: c.paper, title: "bottom", art: [
    disc(100, 104, 86, c.glow), rect(86, 140, 28, 50, c.dusk), place(100, 106, { turn: dice.range(-9, 9) }, line("M0-44v-22", c.night, 3), disc(0, -70, 7, c.mid), rect(-62, -16, 124, 30, c.mid, 6),
      rect(-52, -46, 104, 92, c.night, dice.pick([10, 30])), eyes, times(5, (i) => rect(i * 10 - 23, 22, 6, 12, c.paper, 1))), rect(22, 168, 156, 60, c.night, 26), band(194, c.night)] };
}

export function atom(c, dice) {
  const turn = dice.range(0, 60);
  const orbit = (ink, i) => place(100, 106, { turn: turn + i * 60 }, line("M-84 0a84 30 0 0 0 168 0 84 30 0 0 0-168 0", c.night, 1.8), disc(i % 2 ? 59 : -59, 21, 8, ink));
  return { ground: c.glow, ink: c.night, title: "bottom", art: [disc(100, 106, 62, c.paper), [c.mid, c.dusk, c.pop].map(orbit), halo(100, 106, 19, 9, [c.night, c.mid])] };
}

export function circuit(c, dice) {
  const trace = (i) => {
    const [x, reach, side] = [i * 9 - 18, dice.range(40, 56), (i - 2) * dice.range(7, 11)];
    return [line(`M${x} -28V${-reach + 8}l${side} ${-Math.abs(side)}V${-reach - 30}`, c.mid, 1.8), halo(x + side, -reach - 32, 4, 2, [c.glow, c.night])];
  };
  return { ground: c.night, ink: c.paper, title: "bottom", art: [
    times(4, (side) => place(100, 104, { turn: side * 90 }, times(5, trace))), rect(70, 74, 60, 60, c.dusk, 5), halo(100, 104, 21, 7, [c.mid, c.glow, c.paper])] };
}

export function monolith(c, dice) {
  const x = dice.range(90, 110);
  return { ground: c.paper, ink: c.night, title: "top", art: [
    disc(x, 170, 58, c.mid), disc(x + dice.pick([-70, 70]), 136, 11, c.glow), band(244, c.glow), polygon([[x - 19, 256], [x + 25, 256], [x + 80, 300], [x - 10, 300]], c.dusk),
    rect(x - 19, 140, 38, 116, c.night), polygon([[x + 19, 140], [x + 25, 144], [x + 25, 256], [x + 19, 256]], c.dusk), figure(x - 48, 276, 0.9, c.night)] };
}
