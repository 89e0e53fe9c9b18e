const K1 = 1.2;
/** Below the usual 0.75: a long source file covers more, rather than saying the same at length. */
const B = 0.5;

/** How much it says that a text has a feature which `holders` of `total` texts have. */
export const rarity = (holders: number, total: number): number =>
  Math.log(1 + (total - holders + 0.5) / (holders + 0.5));

/** Each repeat adds less, and less again in a text that is longer than the average. */
export const saturation = (
  count: number,
  relativeLength: number,
  k1 = K1,
): number => (count * (k1 + 1)) / (count + k1 * (1 - B + B * relativeLength));
