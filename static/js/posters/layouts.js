// A scene takes a palette `c` and dice, and gives one of these: the colours of the sheet and of the title, the
// drawing, and the box that the drawing leaves for the title.

const layout =
  (titleBox) =>
  ({ ground, ink }, art) => ({ ground, ink, art, titleBox });

export const titleAbove = layout({ middle: 60, width: 164, height: 82 });
export const titleAcross = layout({ middle: 150, width: 134, height: 92 });
export const titleBelow = layout({ middle: 245, width: 164, height: 78 });
