// Compositions of suspense and of indoors. See landscapes.js for what a composition is.

import { band, birds, disc, faint, figure, halo, hill, line, place, polygon, rect, ring, shape, spikes, times } from "./shapes.js";

export function doorway(c, dice) {
  const lean = dice.range(-50, 50);
  return { ground: c.night, ink: c.paper, title: "top", art: [
    rect(73, 122, 54, 102, c.dusk), rect(78, 127, 44, 97, c.glow), polygon([[78, 224], [122, 224], [190 + lean, 300], [10 + lean, 300]], c.mid),
    figure(100, 224, 2.3, c.night), polygon([[94, 224], [106, 224], [124 + lean, 300], [76 + lean, 300]], c.night)] };
}

export function eye(c, dice) {
  const x = 100 + dice.range(-14, 14);
  const lid = (w, ink) => shape(`M${100 - w} 102Q100 ${102 - w * 1.05} ${100 + w} 102 100 ${102 + w * 1.05} ${100 - w} 102z`, ink);
  return { ground: c.night, ink: c.paper, title: "bottom", art: [
    lid(172, c.dusk), lid(150, c.night), lid(128, c.mid), lid(104, c.night), lid(84, c.paper), disc(x, 102, 36, c.mid),
    spikes(x, 102, 28, (inner) => (inner ? 17 : 33), c.glow), disc(x, 102, 17, c.night), disc(x + 9, 92, 4.5, c.paper)] };
}

export function vertigo(c, dice) {
  const twist = dice.pick([-7, 7, 10]);
  return { ground: c.mid, ink: c.night, title: "top", art: [
    times(30, (i) => place(100, 202, { turn: i * twist, scale: 0.93 ** i }, line("M-88 0a88 62 0 0 0 176 0 88 62 0 0 0-176 0", c.paper, 0.8 / 0.96 ** i))),
    place(104, 222, { turn: dice.range(20, 50) }, figure(0, 0, 1.7, c.night))] };
}

export function keyhole(c, dice) {
  const hole = (scale, ink) => place(100, 92, { scale }, shape("M-11 19a22 22 0 1 1 22 0l10 46h-42z", ink));
  return { ground: c.night, ink: c.paper, title: "bottom", art: [
    place(0, -14, {}, hole(2.5, c.dusk)), place(0, -8, {}, hole(1.95, c.mid)), hole(1.35, c.glow), band(180, c.night), figure(100 + dice.range(-5, 5), 181, 1.6, c.night, true)] };
}

export function stairs(c) {
  const flight = (x, y, ink) => shape(`M${x} ${y}${"v-14h20".repeat(14)}V300H${x}z`, ink);
  return { ground: c.paper, ink: c.paper, title: "bottom", art: [
    disc(62, 62, 36, c.glow), flight(-20, 180, c.mid), figure(90, 96, 1.25, c.night), flight(-20, 200, c.dusk), flight(-20, 220, c.night)] };
}

export function streetlamp(c, dice) {
  return { ground: c.night, ink: c.paper, title: "bottom", art: place(100, 0, {},
    polygon([[4, 36], [-84, 186], [92, 186]], c.dusk), polygon([[4, 36], [-52, 186], [60, 186]], c.mid), shape("M-52 186a56 9 0 0 0 112 0 56 9 0 0 0-112 0", c.glow),
    line("M-70 190V44q0-22 24-22h32q18 0 18 12", c.glow, 2), shape("M-7 42a11 10 0 0 1 22 0z", c.paper), figure(dice.range(-6, 18), 188, 2.5, c.night, true)) };
}

export function blinds(c, dice) {
  return { ground: c.night, ink: c.paper, title: "top", art: [
    place(100, 206, { turn: dice.pick([-12, 12]) }, times(12, (i) => rect(-130, i * 15 - 76, 260, 5 + i * 0.6, i < 3 ? c.dusk : i < 8 ? c.mid : c.glow))),
    figure(dice.range(70, 130), 410, 8.4, c.night, true)] };
}

export function cutouts(c, dice) {
  const strip = (x, length, ink) => polygon([[x, -5], [x + dice.range(17, 24), -5], [x + dice.range(16, 27), length + dice.range(-6, 6)], [x + dice.range(-4, 4), length]], ink);
  const odd = dice.pick([1, 2, 4, 5]);
  return { ground: c.glow, ink: c.night, title: "bottom", art: [
    disc(dice.range(60, 140), 128, 54, c.mid), times(7, (i) => strip(4 + i * 28, i === odd ? 184 : dice.range(60, 160), i === odd ? c.paper : c.night))] };
}

export function target(c, dice) {
  const [x, y] = [dice.range(78, 122), 102];
  return { ground: c.paper, ink: c.night, title: "bottom", art: [
    halo(x, y, 88, 14, [c.night, c.paper, c.mid, c.paper, c.mid]), line(`M0 ${y}H${x - 34}m68 0H200M${x} 0V${y - 34}m0 68v60`, c.night, 1.2), figure(x, y + 24, 1.6, c.night),
    times(3, () => place(dice.range(20, 180), dice.range(16, 60), {}, spikes(0, 0, 7, (inner) => (inner ? 4 : dice.range(6, 10)), c.glow), disc(0, 0, 3, c.night)))] };
}

export function maze(c, dice) {
  const wall = (r) => place(100, 104, { turn: dice.range(0, 360) }, line(`M0 ${-r}A${r} ${r} 0 1 1 ${-r * Math.sin(14 / r)} ${-r * Math.cos(14 / r)}`, c.paper, 3.4), r < 80 && line(`M0 ${r}v11`, c.paper, 3.4));
  return { ground: c.dusk, ink: c.paper, title: "bottom", art: [disc(100, 104, 84, c.night), times(7, (i) => wall(18 + i * 11)), disc(100, 104, 9, c.glow)] };
}

export function arch(c, dice) {
  const x = dice.range(84, 116);
  return { ground: c.dusk, ink: c.paper, title: "bottom", art: [
    rect(46, 22, 108, 240, c.glow, 54), disc(x, 108, 28, c.paper), birds(dice, 80, 62, c.dusk), hill(128, 142, 26, c.mid), figure(200 - x, 184, 2.1, c.night),
    rect(0, 100, 46, 90, c.dusk), rect(154, 100, 46, 90, c.dusk), line("M40 184V76a60 60 0 0 1 120 0v108", c.glow, 0.8), band(183, c.night)] };
}

export function profiles(c) {
  const face = "M-150 0H6C16 14 21 30 20 46c0 6-3 9-2 14 3 10 14 22 15 29 0 4-7 5-10 7-1 4 4 8 3 11l-5 3c3 2 4 4 3 6-2 3-5 4-5 8 1 7 2 14-6 17-8 2-20-1-26 3-5 8-6 24-4 56h-133z";
  return { ground: c.paper, ink: c.paper, title: "bottom", art: [
    place(100, -2, {}, [c.glow, c.mid, c.dusk, c.night].map((ink, i) => place(44 - i * 30, 0, { scale: 1.1 }, shape(face, ink)))), band(196, c.night)] };
}

export function rain(c, dice) {
  const x = dice.range(85, 115);
  return { ground: c.dusk, ink: c.paper, title: "top", art: [
    faint(0.55, times(70, () => line(`M${dice.range(0, 210)} ${dice.range(108, 270)}l-4 15`, c.paper, 0.6))), band(272, c.night), faint(0.5, rect(x - 34, 279, 68, 2, c.glow), rect(x - 18, 286, 36, 2, c.glow)),
    figure(x - 12, 273, 2.7, c.night), figure(x + 14, 273, 2.5, c.night), place(x, 190, { turn: 8 }, line("M0-50v84", c.night, 1.6), shape(`M-56 0a56 44 0 0 1 112 0${"q-14-11-28 0".repeat(4)}`, c.glow))] };
}

export function windows(c, dice) {
  const lit = dice.pick([5, 6, 9, 10]);
  const pane = (i) => place(18 + (i % 4) * 44, 16 + Math.floor(i / 4) * 60, {}, rect(0, 0, 32, 46, i === lit ? c.glow : dice.pick([c.night, c.night, c.dusk])),
    i === lit ? figure(16, 56, 1.45, c.night) : line("M16 0v46M0 20h32", c.mid, 1.2), rect(-3, 46, 38, 3, c.paper), rect(0, 49, 32, 8, c.mid));
  return { ground: c.mid, ink: c.paper, title: "bottom", art: [times(12, pane), band(196, c.night)] };
}

export function record(c, dice) {
  return { ground: c.glow, ink: c.night, title: "top", art: [
    disc(92, 212, 98, c.night), times(9, (i) => ring(92, 212, 42 + i * 6, c.dusk, 0.8)), halo(92, 212, 32, 29, [c.mid, c.paper]),
    place(184, 126, { turn: dice.range(-4, 12) }, line("M0 0v76l-26 32", c.paper, 3), disc(0, 0, 8, c.mid), place(-28, 110, { turn: 40 }, rect(-5, -8, 10, 18, c.paper, 2)))] };
}

export function stage(c, dice) {
  const curtain = (flip) => place(100, 0, { flip }, times(5, (i) => shape(`M${8 + i * 19} 0Q${14 + i * 18} 96 ${76 + i * 5} 128L${68 + i * 7} 192H100V0z`, i % 2 ? c.dusk : c.mid)));
  return { ground: c.night, ink: c.paper, title: "bottom", art: [
    disc(100, 140, 44, c.glow), band(178, c.night), figure(100 + dice.range(-6, 6), 179, 2.1, c.night, true), curtain(false), curtain(true), times(8, (i) => disc(12.5 + i * 25, 2, 14, c.glow))] };
}

export function cards(c, dice) {
  const pips = ["M0-17C8-7 15-3 15 4a7 7 0 0 1-13 4l3 9H-5l3-9a7 7 0 0 1-13-4c0-7 7-11 15-21z", "M0-18L13 0 0 18-13 0z"];
  const spread = dice.range(17, 24);
  const dealt = (i) => place(100, 186, { turn: (i - 1) * spread }, rect(-40, -156, 80, 116, c.night, 7), rect(-39, -155, 78, 114, c.paper, 6),
    [[0, -98, 1.3], [-28, -141, 0.4]].map(([x, y, scale]) => place(x, y, { scale }, shape(pips[i % 2], i % 2 ? c.mid : c.night))));
  return { ground: c.dusk, ink: c.paper, title: "bottom", art: [disc(100, 104, 86, c.mid), times(3, dealt), halo(dice.range(40, 70), 164, 20, 4, [c.night, c.glow, c.night, c.glow])] };
}

export function fingerprint(c, dice) {
  const ridge = (i) => `<ellipse rx="${4 + i * 6}" ry="${7 + i * 7.2}" fill="none" stroke="${c.night}" stroke-width="3" stroke-linecap="round" stroke-dasharray="${times(3, () => `${dice.range(20, 110)} 6`).join(" ")}"/>`;
  return { ground: c.paper, ink: c.night, title: "bottom", art: [disc(dice.pick([66, 134]), dice.range(70, 130), 48, c.mid), place(100, 106, { turn: dice.range(-20, 20) }, times(11, ridge))] };
}

export function clock(c, dice) {
  return { ground: c.mid, ink: c.paper, title: "bottom", art: [
    polygon([[46, 156], [154, 48], [300, 194], [190, 300]], c.dusk), halo(100, 102, 76, 7, [c.night, c.paper]), times(12, (i) => place(100, 102, { turn: i * 30 }, rect(-1.5, -63, 3, i % 3 ? 7 : 14, c.night))),
    [[38, 7], [58, 4]].map(([length, width]) => place(100, 102, { turn: dice.range(0, 360) }, polygon([[-width, 10], [0, -length], [width, 10]], c.night))), disc(100, 102, 4, c.mid), band(196, c.night)] };
}

export function bridge(c, dice) {
  const pylon = (x) => [rect(x - 5, 62, 10, 130, c.night), rect(x - 7, 58, 14, 5, c.night)];
  return { ground: c.glow, ink: c.paper, title: "bottom", art: [
    disc(dice.range(70, 130), 84, 52, c.paper), times(10, (i) => rect(i * 20, dice.range(122, 152), 20.5, 60, c.mid)), band(168, c.dusk), line("M-10 130Q20 116 36 62q64 140 128 0 16 54 46 68", c.night, 2),
    times(11, (i) => line(`M${45 + i * 11} ${132 - 70 * ((i * 11 - 55) / 64) ** 2}V150`, c.night, 0.7)), pylon(36), pylon(164), rect(0, 148, 200, 6, c.night), band(190, c.night)] };
}
