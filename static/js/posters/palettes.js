// Six inks each: a ramp from dark to light, and one that stands out from it. Any composition works in any of them.

const palette = (inks) => {
  const [night, dusk, mid, glow, paper, pop] = inks.split(" ").map((hex) => `#${hex}`);
  return { night, dusk, mid, glow, paper, pop };
};

export const ember = palette("1d1013 6b1d22 dd4a2b f6a83c f8ead0 2f8f8a");
export const desert = palette("2a1710 7d3620 d3702f efb95a f6e7c8 5f8d7c");
export const blood = palette("120b0d 4d0f18 c81f27 ee6f47 efe4d2 9a8f86");
export const venom = palette("0a1411 17402f 4d9a52 c9de5c eef0d5 e2603a");
export const abyss = palette("071621 0f4056 1f8ea0 86d8cc edf3e4 f2793f");
export const cobalt = palette("0c1233 1f3486 4a7ce0 f4c542 f5efdc ee5c45");
export const neon = palette("130b2b 42196e e23a82 ffb04a fdeedc 38d0dc");
export const twilight = palette("1a1633 463a7c c26a9a f6b98a fbeedd 62b5b0");
export const rose = palette("35121f 8c2444 e8606b f7b2a0 fcefe1 e9a63a");
export const orchard = palette("14261e 2c5a41 dd6b3d edc257 f5eed6 8cb58a");
export const lagoon = palette("10293a 136a73 f0654a fbc75a fcf2dc 57bdb0");
export const sherbet = palette("24204f 3b55b5 f2678a ffd04d fff4e0 46c0a4");
export const pool = palette("12284a 1d62a8 f26a2e 9fd8dc fbf3df f8c53c");
export const mustard = palette("191713 4a4436 cf4528 ecb728 f3ead2 6e9a9a");
export const slate = palette("11181f 2f4557 7395a6 e6c48c eee9dc d4553a");
export const olive = palette("181a10 454a26 a3914a e2cb7e f1ead0 c3412b");
export const silver = palette("121212 3b3a38 8d8981 d3ccbb f2ecdd c4372a");
export const gilt = palette("15120e 3d3222 a97f38 e3c075 f4ead1 3f7c73");
export const plum = palette("221024 5c2350 d9553f f2b24c f9ead6 7fb2a3");
export const mint = palette("172b2b 2d6660 ee8272 b5dcc0 faf1df f2bd4a");
