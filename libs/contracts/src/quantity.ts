import type { LimitName } from './run/limits';

const COUNT_UNITS = new Map([
  ['k', 1000],
  ['m', 1_000_000],
]);

export const SECOND_UNITS = new Map([
  ['s', 1],
  ['m', 60],
  ['min', 60],
  ['h', 3600],
]);

const QUANTITY = /^(\d+|\d{1,3}(?:[,_ ]\d{3})+)(?:(\.\d+)? ?([a-z]+))?$/;

/**
 * Reads `120000`, `120,000` or `120k`. A point needs a unit after it, because `120.000` means
 * 120 to some people and 120,000 to others.
 */
export function readQuantity(
  text: string,
  { min, max }: { min: number; max: number },
  units = COUNT_UNITS,
): number | undefined {
  const [, digits, fraction = '', unit] =
    QUANTITY.exec(text.trim().toLowerCase()) ?? [];
  const scale = unit ? (units.get(unit) ?? NaN) : 1;
  const amount = Number(digits?.replace(/\D/g, '').concat(fraction));
  // 1.1 × 1000 is not quite 1100 in floating point.
  const value = Number((amount * scale).toPrecision(15));
  return Number.isInteger(value) && value >= min && value <= max
    ? value
    : undefined;
}

export const unitsOf = (limit: LimitName): Map<string, number> =>
  limit === 'max_seconds' ? SECOND_UNITS : COUNT_UNITS;
