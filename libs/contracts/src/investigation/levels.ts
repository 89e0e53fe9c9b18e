/** From least to most sure, with what each level claims. */
export const CONFIDENCE_MEANINGS = {
  exploring: 'no theory yet',
  low: 'a theory with little behind it',
  medium: 'part of the evidence fits',
  high: 'probably right, edge cases unchecked',
  very_high: 'everything seen fits',
  almost_certain: 'rivals ruled out',
  certain: 'demonstrated',
} as const;

export type Confidence = keyof typeof CONFIDENCE_MEANINGS;

export const CONFIDENCE_LEVELS = Object.keys(
  CONFIDENCE_MEANINGS,
) as Confidence[];

export const confidenceRank = (level: Confidence): number =>
  CONFIDENCE_LEVELS.indexOf(level);

export const SEVERITIES = ['critical', 'high', 'medium', 'low'];
