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
  const x = dice.range(70, 130);
  return { ground: c.mid, ink: c.paper, title: "bottom", art: [
    [74, 92].map((r) => ring(x, 92, r, c.glow, 0.6)), disc(x, 92, 58, c.paper), faint(0.55, disc(x + 16, 78, 12, c.glow), disc(x - 24, 102, 7, c.glow), disc(x - 8, 58, 5, c.glow)),
    disc(...polar(x, 92, 74, dice.range(-70, 70)), 9, c.night), hill(150, 168, 36, c.dusk), hill(194, 180, -14, c.night), figure(200 - x, 191, 1, c.night)] };
}
