// SVG markup for a sheet 200 wide and 300 tall. Only numbers and our own colours pass through, never a film's text.

export const rect = (x, y, w, h, fill, round = 0) =>
  `<rect x="${x}" y="${y}" width="${w}" height="${h}" rx="${round}" fill="${fill}"/>`;
export const disc = (x, y, r, fill) => `<circle cx="${x}" cy="${y}" r="${r}" fill="${fill}"/>`;
export const ring = (x, y, r, ink, width) =>
  `<circle cx="${x}" cy="${y}" r="${r}" fill="none" stroke="${ink}" stroke-width="${width}"/>`;
export const shape = (d, fill) => `<path d="${d}" fill="${fill}"/>`;
export const line = (d, ink, width = 1, cap = "butt") =>
  `<path d="${d}" fill="none" stroke="${ink}" stroke-width="${width}" stroke-linecap="${cap}" stroke-linejoin="round"/>`;
export const polygon = (fill, ...points) => shape(`M${points.flat().join(" ")}z`, fill);
export const markup = (...parts) => parts.flat(Infinity).filter(Boolean).join("");
export const faint = (opacity, ...parts) => `<g opacity="${opacity}">${markup(parts)}</g>`;
export const place = (x, y, { scale = 1, turn = 0, flip = false }, ...parts) =>
  `<g transform="translate(${x} ${y}) rotate(${turn}) scale(${flip ? -scale : scale} ${scale})">${markup(parts)}</g>`;

export const times = (count, each) => Array.from({ length: count }, (_, index) => each(index));
export const polar = (x, y, r, degrees) => [
  x + r * Math.sin((degrees * Math.PI) / 180),
  y - r * Math.cos((degrees * Math.PI) / 180),
];
