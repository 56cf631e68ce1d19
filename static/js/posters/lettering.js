// Sets a title as large as its place on the poster allows.

// `cap` is the height of a capital and `leading` the distance between lines, both as shares of the size.
const FACES = {
  gothic: { font: '400 100px "League Gothic"', capitals: true, tracking: 0.015, cap: 0.74, leading: 0.86, largest: 62 },
  serif: { font: '400 100px "Young Serif"', tracking: -0.02, cap: 0.75, leading: 1.02, largest: 38 },
  wide: { font: "400 100px Jost", capitals: true, tracking: 0.2, cap: 0.7, leading: 1.22, largest: 27 },
  bold: { font: "700 100px Jost", capitals: true, tracking: -0.01, cap: 0.7, leading: 0.92, largest: 40 },
  slab: { font: "400 100px Bevan", capitals: true, tracking: 0.01, cap: 0.72, leading: 0.98, largest: 34 },
  script: { font: "400 100px Shrikhand", tracking: 0, cap: 0.7, leading: 0.96, largest: 40 },
};
const SMALL = { font: "500 100px Jost", capitals: true, tracking: 0.16, cap: 0.7, leading: 1.3, largest: 8.5 };
const CREDIT = { ...SMALL, largest: 6.4 };
const GAP = 8;
const LONGEST = 90;
const SHRINK = 0.96;

// A line may break after a space or hyphen, between characters of scripts that have no spaces, or in an endless word.
const PIECES = /[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}]ー?\s*|(?:[^\s\p{sc=Han}\p{sc=Hira}\p{sc=Kana}-]{1,22}-?|-)\s*/gu;
const DESCENDS = /[gjpqy,\p{Lo}]/u;
const ruler = document.createElement("canvas").getContext("2d");

/** Resolves to SVG text elements, once the fonts that they are measured in have loaded. */
export async function letter({ title, credit }, { face: name, ink, titleBox }) {
  // The display faces hold Western European letters only; other scripts are set in the system's bold.
  const face = /^[ -ÿ’]*$/.test(title) ? FACES[name] : { ...FACES.bold, tracking: 0, cap: 0.8, leading: 1.2 };
  await Promise.allSettled([face, SMALL].map(({ font }) => document.fonts.load(font, title + credit)));

  const { middle, width, height } = titleBox;
  const { above, main, below } = divide(title);
  const over = fit(above, SMALL, width, 8);
  const under = fit(below, SMALL, width, 18);
  const foot = fit(credit, CREDIT, width, 6);
  const room = height - [over, under, foot].reduce((sum, block) => sum + (block ? block.height + GAP : 0), 0);
  const blocks = [over, fit(main, face, width, room), under, foot].filter(Boolean);

  let top = middle - blocks.reduce((sum, block) => sum + block.height + GAP, -GAP) / 2;
  return blocks.flatMap((block) => {
    const lines = block.lines.map((words, i) =>
      text(words, block, top + block.size * (block.face.cap + i * block.face.leading), ink),
    );
    top += block.height + GAP;
    return lines;
  });
}

/** "The Lord of the Rings: The Two Towers" has a small article above its main words, and a subtitle below. */
function divide(title) {
  const short = title.length > LONGEST ? `${title.slice(0, LONGEST)}…` : title;
  const [, head = short, below = ""] = (short.length > 20 && short.match(/^(.{3,}?)(?:: | - | \()(.{4,}?)\)?$/)) || [];
  const [, above = "", main = head] = (!below && head.match(/^(The|A|An) (.+)/)) || [];
  return { above, main, below };
}

function fit(words, face, width, height) {
  const pieces = (face.capitals ? words.toUpperCase() : words).match(PIECES);
  if (!pieces) return null;
  ruler.font = `${face.font}, sans-serif`;
  const measure = (part) => ruler.measureText(part).width / 100 + part.length * face.tracking;
  const measured = pieces.map((piece) => ({ piece, whole: measure(piece), bare: measure(piece.trimEnd()) }));
  const widest = Math.max(...measured.map(({ bare }) => bare));

  for (let size = Math.min(face.largest, width / widest); ; size *= SHRINK) {
    const lines = balance(measured, width / size, widest);
    const descent = DESCENDS.test(lines.at(-1)) ? 0.2 : 0;
    const tall = size * (face.cap + (lines.length - 1) * face.leading + descent);
    if (tall <= height) return { face, size, height: tall, lines };
  }
}

function wrap(measured, width) {
  const lines = [];
  let used = Infinity;
  for (const { piece, whole, bare } of measured) {
    if (used + bare > width) {
      lines.push("");
      used = 0;
    }
    lines[lines.length - 1] += piece;
    used += whole;
  }
  return lines;
}

/** The narrowest setting that takes no more lines, which leaves no word alone on the last. */
function balance(measured, width, widest) {
  const count = wrap(measured, width).length;
  let narrow = width;
  while (narrow * SHRINK > widest && wrap(measured, narrow * SHRINK).length === count) narrow *= SHRINK;
  return wrap(measured, narrow);
}

function text(words, { face, size }, y, ink) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", "text");
  element.textContent = words.trim();
  element.setAttribute("x", 100 + (size * face.tracking) / 2);
  element.setAttribute("y", y);
  Object.assign(element.style, {
    font: `${face.font}, sans-serif`,
    fontSize: `${size}px`,
    letterSpacing: `${face.tracking}em`,
    fill: ink,
    textAnchor: "middle",
  });
  return element;
}
