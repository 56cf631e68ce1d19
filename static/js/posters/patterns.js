// Abstract compositions. See landscapes.js for what a composition is.

import { band, disc, faint, halo, line, place, polar, polygon, rays, rect, ring, shape, spikes, times } from "./shapes.js";

const inks = (c) => [c.night, c.dusk, c.mid, c.glow, c.pop];

export function tiles(c, dice) {
  const motifs = ["M-25-25h50a50 50 0 0 1-50 50z", "M-25 0a25 25 0 0 1 50 0zm0 25a25 25 0 0 1 50 0z", "M-19 0a19 19 0 0 0 38 0 19 19 0 0 0-38 0", "M-25 25q0-50 50-50 0 50-50 50", "M-25-25h50l-50 50z"];
  const tile = (i) => {
    const pair = [dice.pick([c.night, c.mid, c.pop]), dice.pick([c.paper, c.glow])];
    const [under, over] = dice.pick([pair, pair.toReversed()]);
    return place(25 + (i % 4) * 50, 25 + Math.floor(i / 4) * 50, { turn: dice.pick([0, 90, 180, 270]) }, rect(-25, -25, 50, 50, under), shape(dice.pick(motifs), over));
  };
  return { ground: c.paper, ink: c.night, title: "bottom", art: place(0, -6, {}, times(16, tile)) };
}

export function rainbow(c, dice) {
  const bend = dice.pick([(r) => `M${100 - r} 300v-92a${r} ${r} 0 0 1 ${r * 2} 0v92`, (r) => `M0 ${212 - r}h90a${r} ${r} 0 0 1 ${r} ${r}v90`]);
  return { ground: c.paper, ink: c.night, title: "top", art: [c.night, c.dusk, c.mid, c.glow, c.pop].map((ink, i) => line(bend(84 - i * 15), ink, 15.3)) };
}

export function ribbons(c, dice) {
  const sway = dice.pick([-1, 1]) * dice.range(26, 44);
  return { ground: c.glow, ink: c.night, title: "top", art: [c.paper, c.mid, c.dusk, c.pop, c.paper, c.mid, c.night]
    .map((ink, i) => shape(`M${-10 - i * 9} ${136 + i * 23}q35 ${sway} 70 0t70 0 70 0 70 0V300H-70z`, ink)) };
}

export function sunburst(c, dice) {
  return { ground: c.mid, ink: c.night, title: "middle", art: [
    rays(100, 150, dice.pick([12, 16, 20]), c.glow), halo(100, 150, 92, 10, [c.night, c.paper]), times(28, (i) => disc(...polar(100, 150, 87, (i * 360) / 28), 2, c.paper))] };
}

export function crowd(c, dice) {
  const odd = dice.pick([1, 3, 4, 5, 7]);
  const face = (i) => place(38 + (i % 3) * 62, 36 + Math.floor(i / 3) * 62, { turn: dice.range(-22, 22) }, disc(0, 0, 28, i === odd ? c.paper : dice.pick([c.glow, c.glow, c.mid, c.pop])),
    [-9, 9].map((x) => rect(x - 2.2, -11, 4.4, 9, c.night, 2.2)), i === odd ? disc(0, 11, 6, c.night) : dice.pick([shape("M-14 4a14 14 0 0 0 28 0z", c.night), line("M-14 5a15 15 0 0 0 28 0", c.night, 2.6)]));
  return { ground: c.night, ink: c.paper, title: "bottom", art: times(9, face) };
}

export function party(c, dice) {
  const float = ([x, y, ink]) => [line(`M${x} ${y + 28}Q${x} 170 100 196`, c.night, 0.6),
    place(x, y, { turn: (x - 100) / 4 + dice.range(-6, 6) }, shape("M0 28C-34 12-28-30 0-30S34 12 0 28l4 5h-8z", ink), line("M-14-8q1-11 10-14", c.paper, 2))];
  return { ground: c.paper, ink: c.night, title: "bottom", art: [
    times(26, () => place(dice.range(6, 194), dice.range(6, 190), { turn: dice.range(0, 180) }, rect(0, 0, 6, 2, dice.pick(inks(c))))),
    [[74, 52, c.glow], [128, 48, c.dusk], [48, 98, c.pop], [154, 96, c.glow], [102, 96, c.mid]].map(float)] };
}

export function cocktail(c, dice) {
  const glass = (ink) => [polygon([[-32, -52], [32, -52], [0, -12]], ink), line("M-42-64h84L0-12zM0-12v58m-22 0h44", c.paper, 2), disc(7, -42, 5, c.night), line("M-2-30l30-48", c.paper)];
  return { ground: c.dusk, ink: c.paper, title: "top", art: [
    disc(100, 212, 84, c.night), place(62, 226, { turn: dice.range(6, 12), scale: 0.9 }, glass(c.mid)), place(138, 226, { turn: dice.range(6, 12) * -1, scale: 0.9, flip: true }, glass(c.glow)),
    spikes(100, 148, 6, (inner) => (inner ? 3 : 13), c.paper)] };
}

export function harlequin(c, dice) {
  const diamond = (i) => place((i % 6) * 40 - (Math.floor(i / 6) % 2) * 20, Math.floor(i / 6) * 30, {}, shape("M0-30L20 0 0 30-20 0z", Math.floor(i / 6) % 2 ? c.paper : dice.pick(inks(c).slice(1))));
  return { ground: c.paper, ink: c.paper, title: "middle", art: [times(66, diamond), rect(16, 88, 168, 124, c.night, 8), line("M22 94h156v112H22z", c.glow, 0.7)] };
}

export function pair(c, dice) {
  const lens = `M0-${Math.sqrt(56 ** 2 - 28 ** 2)}a56 56 0 0 1 0 97 56 56 0 0 1 0-97`;
  return { ground: c.paper, ink: c.night, title: "bottom", art: place(100, 104, { turn: dice.range(-70, 70) }, disc(-28, 0, 56, c.mid), disc(28, 0, 56, c.glow), shape(lens, c.night), ring(0, 0, 90, c.night, 0.5)) };
}

export function hearts(c, dice) {
  const turn = dice.range(-12, 12);
  const heart = (scale, ink) => place(100, 100, { scale, turn }, shape("M0 9C-6 5-10 1-10-3a5.2 5.2 0 0 1 10-2 5.2 5.2 0 0 1 10 2C10 1 6 5 0 9z", ink));
  return { ground: c.dusk, ink: c.paper, title: "bottom", art: [[c.mid, c.glow, c.paper, c.pop, c.mid, c.paper].map((ink, i) => heart(14.5 - i * 2.5, ink)), band(196, c.night)] };
}

export function blast(c, dice) {
  const [x, y] = [dice.range(75, 125), 102];
  return { ground: c.dusk, ink: c.paper, title: "bottom", art: [
    [[170, c.mid], [104, c.glow], [54, c.paper]].map(([r, ink]) => spikes(x, y, 13, (inner) => r * (inner ? dice.range(0.38, 0.5) : dice.range(0.75, 1.1)), ink)), polygon([[0, 202], [200, 176], [200, 300], [0, 300]], c.night)] };
}

export function speed(c, dice) {
  const streak = (i) => rect(dice.range(-220, -130), i * 13 - 70, dice.range(170, 320), dice.pick([3, 8, 11]), dice.pick([c.mid, c.mid, c.glow, c.paper, c.dusk]), 5);
  return { ground: c.night, ink: c.paper, title: "top", art: [disc(134, 184, 52, c.mid), place(100, 232, { turn: -24 }, times(13, streak))] };
}

export function fields(c, dice) {
  const split = dice.range(84, 128);
  const patch = (y, h, ink) => times(3, () => faint(0.62, rect(16 + dice.range(-2, 2), y + dice.range(-2, 2), 168, h, ink, 4)));
  return { ground: c.dusk, ink: c.paper, title: "bottom", art: [patch(16, split - 22, c.glow), patch(split + 2, 188 - split, c.mid)] };
}

export function halftone(c, dice) {
  const [x, y] = [dice.range(50, 150), dice.range(60, 130)];
  const dot = (px, py) => disc(px, py, Math.max(0.7, 7.6 - Math.hypot(px - x, py - y) / 17), c.night);
  return { ground: c.paper, ink: c.night, title: "bottom", art: [disc(200 - x, 104, 62, c.mid), times(169, (i) => dot(16 + (i % 13) * 14, 18 + Math.floor(i / 13) * 14))] };
}

export function fan(c, dice) {
  const blades = dice.pick([9, 13]);
  return { ground: c.night, ink: c.paper, title: "top", art: [
    times(blades, (i) => place(100, 262, { turn: (i / (blades - 1) - 0.5) * 140 }, polygon([[0, 0], [-9, -116], [0, i % 2 ? -126 : -146], [9, -116]], i % 2 ? c.mid : c.glow))),
    halo(100, 262, 52, 7, [c.night, c.glow, c.night, c.paper]), band(262, c.night), times(3, (i) => rect(24 + i * 18, 267 + i * 7, 152 - i * 36, 2, c.glow))] };
}

export function bolt(c, dice) {
  const flash = (x, ink) => place(100 + x, 104, { turn: 8 }, shape("M14-92L-48 14h38L-22 92 50-24H8L40-92z", ink));
  return { ground: c.mid, ink: c.paper, title: "bottom", art: [faint(0.35, rays(100, 104, dice.pick([10, 14]), c.dusk)), disc(100, 104, 66, c.night), flash(7, c.dusk), flash(0, c.glow), band(198, c.night)] };
}

export function fairground(c, dice) {
  const turn = dice.range(0, 30);
  const cabin = (i) => [line(`M100 192L${polar(100, 192, 68, turn + i * 30)}`, c.paper, 0.8), place(...polar(100, 192, 68, turn + i * 30), {}, shape("M-9 1h18a9 11 0 0 1-18 0z", [c.mid, c.glow, c.pop][i % 3]))];
  return { ground: c.dusk, ink: c.paper, title: "top", art: [
    [68, 44].map((r) => ring(100, 192, r, c.paper, 1.5)), times(12, cabin), line("M66 290l34-98 34 98", c.night, 5), disc(100, 192, 8, c.glow), band(282, c.night)] };
}
