import type { Citation } from '@inquest/contracts';

export const citationsOf = (answer: {
  claims: readonly { citations: Citation[] }[];
}): Citation[] => answer.claims.flatMap((claim) => claim.citations);

export const citationKey = ({ artifact_id, quote }: Citation): string =>
  `${artifact_id} ${quote}`;
