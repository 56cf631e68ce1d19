// Compositions out of doors. Each takes a palette and dice, and gives the ground, the title's ink and place, and the art.

import { band, birds, cloud, disc, faint, figure, halo, hill, line, place, polygon, rays, rect, shape, spikes, stars, times } from "./shapes.js";

export function peaks(c, dice) {
  const range = (y, rise, ink) => polygon([[-30, 300], ...times(7, (i) => [i * 42 - 26 + dice.range(-10, 10), y - (i % 2) * dice.range(rise / 2, rise)]), [230, 300]], ink);
  const x = dice.range(80, 120);
  return { ground: c.glow, ink: c.paper, title: "bottom", art: [
    faint(0.45, halo(200 - x * 1.4, 66, 62, 0, [c.paper])), disc(200 - x * 1.4, 66, 34, c.paper), polygon([[x - 110, 200], [x, 48], [x + 110, 200]], c.mid),
    polygon([[x, 48], [x - 8, 84], [x + 12, 104], [x - 4, 200], [x + 110, 200]], c.dusk), range(182, 44, c.dusk), range(204, 26, c.night), birds(dice, 140, 44, c.night)] };
}

export function sea(c, dice) {
  const swell = (y, i) => shape(`M${-(i % 2) * 20 - 10} ${y}${"q20 20 40 0".repeat(7)}V300H-40z`, [c.mid, c.dusk, c.pop, c.dusk, c.night][i]);
  const boat = [shape("M-2-8v-58q-8 34-32 58zM2-8v-48q22 22 24 48z", c.night), shape("M-32-4h62l-10 14h-42z", c.night)];
  return { ground: c.paper, ink: c.night, title: "top", art: [
    disc(dice.range(70, 130), 182, 60, c.glow), place(dice.range(75, 125), 208, { turn: dice.range(-8, 8) }, boat), times(5, (i) => swell(207 + i * 18, i))] };
}

export function sunset(c, dice) {
  const x = dice.range(78, 122);
  return { ground: c.mid, ink: c.paper, title: "bottom", art: [
    faint(0.3, disc(x, 128, 112, c.glow), disc(x, 128, 84, c.glow)), disc(x, 128, 56, c.glow), band(136, c.night),
    times(8, (i) => rect(x - 54 + i * 6 + dice.range(-7, 7), 141 + i * 7, 108 - i * 12, 2.6, i < 4 ? c.glow : c.mid, 1.3)),
    figure(x - 7, 136.5, 1.15, c.night), figure(x + 5, 136.5, 1.05, c.night), birds(dice, 30, 46, c.night)] };
}

export function tree(c, dice) {
  const x = dice.range(80, 120);
  const bough = (px, py, angle, length, depth) => {
    const [tx, ty] = [px + Math.sin(angle) * length, py - Math.cos(angle) * length];
    const twigs = depth && [-1, 1].map((side) => bough(tx, ty, angle + side * dice.range(0.25, 0.62), length * dice.range(0.66, 0.82), depth - 1));
    return [line(`M${px} ${py}L${tx} ${ty}`, c.night, 0.5 + depth * depth * 0.17), twigs];
  };
  return { ground: c.paper, ink: c.paper, title: "bottom", art: [
    disc(x, 98, 72, dice.pick([c.glow, c.mid])), hill(176, 160, -20, c.dusk), bough(x, 196, 0, 42, 5), hill(190, 192, 10, c.night), figure(x + 30, 194, 0.8, c.night)] };
}

export function forest(c, dice) {
  const trunks = (count, width, ink) => times(count, (i) => {
    const x = ((i + dice.range(0.15, 0.85)) * 200) / count;
    return Math.abs(x - 100) > width * 3 && [line(`M${x} 215l${dice.range(-7, 7)}-220`, ink, width), line(`M${x} ${dice.range(50, 130)}l${dice.pick([-18, 18])}-30v-22`, ink, width / 3)];
  });
  return { ground: c.dusk, ink: c.paper, title: "bottom", art: [
    halo(100, 132, 104, 34, [c.mid, c.glow]), trunks(13, 2.6, c.dusk), trunks(6, 9, c.night), hill(190, 186, 6, c.night), figure(100, 190, 1.2, c.night)] };
}

export function road(c, dice) {
  const x = dice.range(80, 120);
  return { ground: c.night, ink: c.paper, title: "top", art: [
    halo(x, 196, 84, 20, [c.dusk, c.mid, c.glow]), band(196, c.dusk), polygon([[x - 2, 196], [x + 2, 196], [215, 300], [-15, 300]], c.night),
    [0.08, 0.2, 0.4, 0.72].map((t) => polygon([[t, -1], [t, 1], [t * 1.4, 1], [t * 1.4, -1]].map(([far, side]) => [x + (100 - x + side * 4) * far, 196 + far * 104]), c.glow)),
    [0.16, 0.34, 0.66].map((t) => line(`M${x + t * 135} ${196 + t * 58}v${-t * 130}m${-t * 16} ${t * 14}h${t * 32}`, c.night, t * 4.5))] };
}

export function skyline(c, dice) {
  const tower = (x, w, top) => [rect(x, top, w, 220 - top, c.night), rect(x + w / 4, top - 7, w / 2, 8, c.night), dice.range(0, 1) < 0.3 && rect(x + w / 2 - 0.6, top - 24, 1.2, 18, c.night),
    times(Math.floor((190 - top) / 8) * 3, (i) => dice.range(0, 1) < 0.3 && rect(x + 4.5 + (i % 3) * 6.5, top + 6 + Math.floor(i / 3) * 8, 2.6, 4, c.glow))];
  return { ground: dice.pick([c.mid, c.glow]), ink: c.paper, title: "bottom", art: [
    disc(dice.range(55, 145), 72, 46, c.paper), times(10, (i) => rect(i * 21 - 5, dice.range(78, 132), 21.5, 140, c.dusk)),
    times(8, (i) => tower(i * 27 - 7, 24.5, dice.range(i === 2 ? 56 : 96, i === 2 ? 76 : 160))), band(192, c.night)] };
}

export function castle(c, dice) {
  const turret = (x, top, w) => [rect(x - w / 2, top, w, 270 - top, c.night), polygon([[x - w / 2 - 3, top + 1], [x, top - w * 1.9], [x + w / 2 + 3, top + 1]], c.night), rect(x - 1.5, top + 7, 3, 7, c.glow, 1.5)];
  return { ground: c.dusk, ink: c.paper, title: "top", art: [
    stars(dice, 105, 240, c.paper), halo(100, 192, 78, 14, [c.mid, c.glow]), cloud(26, 214, 1.5, c.paper), cloud(178, 180, 1.1, c.paper), rect(60, 226, 80, 50, c.night),
    times(5, (i) => turret(60 + i * 20, 168 + Math.abs(i - 2) * 20 + dice.range(-9, 9), i === 2 ? 17 : 12)), shape("M-10 300Q40 250 100 252t110 48z", c.night), shape("M93 262v-14a7 7 0 0 1 14 0v14l22 38H84z", c.glow)] };
}

export function balloon(c, dice) {
  const gore = (w, ink) => shape(`M0-44C${w * 1.4}-44 ${w * 1.3} 10 ${w / 5} 38H${-w / 5}C${-w * 1.3} 10 ${-w * 1.4}-44 0-44z`, ink);
  return { ground: c.paper, ink: c.night, title: "top", art: [
    disc(dice.pick([30, 170]), 246, 44, c.glow), cloud(34, 176, 1.2, c.glow), cloud(170, 146, 0.9, c.glow), hill(258, 272, 34, c.pop), hill(292, 266, -14, c.dusk),
    place(dice.range(85, 115), 166, { turn: dice.range(-7, 7), scale: 1.1 }, gore(42, c.mid), gore(28, c.glow), gore(12, c.mid), line("M-7 38l2 11M7 38l-2 11", c.night), rect(-6.5, 48, 13, 9, c.night, 2))] };
}

export function flowers(c, dice) {
  const bloom = (x, y, r, ink) => [line(`M${x} ${y}V300`, c.night, 1.6), shape(`M${x} ${y + r + 36}q0-20 19-22-1 20-19 22m0 14q0-18-17-20 1 18 17 20z`, c.dusk),
    times(7, (i) => place(x, y, { turn: (i * 360) / 7 + x }, disc(0, -r * 0.62, r * 0.38, ink))), disc(x, y, r * 0.5, ink), disc(x, y, r * 0.28, c.night)];
  return { ground: c.paper, ink: c.night, title: "top", art: [[98, 152, 36, c.mid], [36, 196, 26, c.glow], [162, 188, 28, c.pop], [68, 246, 17, c.pop], [130, 244, 19, c.glow]]
    .map(([x, y, r, ink]) => bloom(x + dice.range(-5, 5), y + dice.range(-6, 10), r, ink)) };
}

export function searchlights(c, dice) {
  const plane = shape("M0-13q2 0 2 7l15 3v3L2 1l-1 8 5 2v2H-6v-2l5-2-1-8-15-1v-3l15-3q0-7 2-7z", c.night);
  const turn = dice.range(15, 50);
  return { ground: c.mid, ink: c.paper, title: "bottom", art: [
    [[30, 22], [165, -24], [110, -4]].map(([x, lean]) => faint(0.42, place(x, 205, { turn: lean + dice.range(-7, 7) }, polygon([[0, 0], [-32, -260], [32, -260]], c.paper)))),
    [[112, 56, 1.7], [62, 80, 1.1], [132, 116, 1.1]].map(([x, y, scale]) => place(x, y, { scale, turn }, plane)),
    hill(186, 192, 14, c.night), times(6, (i) => figure(22 + i * 13, 187 + dice.range(0, 2), 0.75, c.night))] };
}

export function fireworks(c, dice) {
  const burst = (x, y, r, ink) => [spikes(x, y, 16, (inner) => (inner ? r * 0.22 : r), ink), disc(x, y, r * 0.12, c.night), times(16, (i) => place(x, y, { turn: i * 22.5 + 11 }, disc(0, -r * 0.85, r / 28, c.paper)))];
  return { ground: c.night, ink: c.paper, title: "bottom", art: [
    stars(dice, 6, 190, c.glow), burst(dice.range(62, 78), 74, 56, c.glow), burst(150, dice.range(120, 140), 42, c.mid), burst(160, 42, 25, c.pop), burst(52, 164, 22, c.pop)] };
}

export function summit(c, dice) {
  return { ground: c.glow, ink: c.paper, title: "bottom", art: [
    faint(0.5, rays(100, 122, 18, c.mid, dice.range(0, 20))), disc(100, 112, 46, c.paper), hill(170, 178, 30, c.dusk),
    shape("M0 198l44-14 20-22 14-3 10-15h26l12 20 24 8 12 16 38 10v102H0z", c.night), figure(100, 145, 1.8, c.night)] };
}

export function lighthouse(c, dice) {
  return { ground: c.dusk, ink: c.paper, title: "bottom", art: place(100, 0, {},
    faint(0.85, polygon([[-36, 60], [110, dice.range(4, 24)], [110, dice.range(88, 108)]], c.glow)), polygon([[-36, 60], [-110, 42], [-110, 80]], c.mid), rect(-100, 160, 200, 40, c.mid),
    polygon([[-45, 70], [-27, 70], [-20, 166], [-52, 166]], c.paper), polygon([[-47, 96], [-25, 96], [-23.6, 116], [-48.4, 116]], c.pop), disc(-36, 60, 7, c.paper), shape("M-47 53l11-13 11 13zM-49 67h26v5h-26z", c.night),
    shape("M-100 150l40 4 48 6 14 16 30 10h68v114h-200z", c.night), birds(dice, 30, 132, c.night)) };
}

export function village(c, dice) {
  const home = (x, y, ink) => place(x, y + dice.range(-9, 9), {}, rect(-19, 0, 38, 120, ink), polygon([[-22, 1], [0, -dice.range(16, 26)], [22, 1]], c.night),
    times(4, (i) => rect((i % 2) * 15 - 11, 9 + Math.floor(i / 2) * 17, 7, 10, dice.pick([c.paper, c.paper, c.night]))));
  return { ground: c.paper, ink: c.night, title: "top", art: [
    disc(dice.range(50, 150), 160, 46, c.glow), times(5, (i) => home(20 + i * 40, 188, i % 2 ? c.pop : c.dusk)), times(6, (i) => home(i * 40, 244, i % 2 ? c.mid : c.glow)), band(293, c.night)] };
}

export function kite(c, dice) {
  const sail = [[0, -34, 24, 0], [24, 0, 0, 44], [0, 44, -24, 0], [-24, 0, 0, -34]].map((corners, i) => polygon([[0, 0], corners], i % 2 ? c.paper : c.mid));
  return { ground: c.glow, ink: c.paper, title: "bottom", art: place(100, 0, {},
    cloud(-56, 56, 1.4, c.paper), cloud(66, 138, 1, c.paper), line("M34 54Q10 140-48 166", c.night, 0.7), line("M16 92q-22 6-18 20t-22 12", c.mid, 2), place(34, 54, { turn: dice.range(20, 30) }, sail),
    place(-100, 0, {}, hill(172, 168, -22, c.dusk), hill(190, 196, 12, c.night)), figure(-52, 187, 1, c.night)) };
}
