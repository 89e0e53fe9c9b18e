import type { Citation } from '@inquest/contracts';

export const citationsOf = (answer: {
  claims: readonly { citations: Citation[] }[];
}): Citation[] => answer.claims.flatMap((claim) => claim.citations);

export const citationKey = ({
  artifact_id,
  start_line,
  quote,
}: Citation): string => `${artifact_id} ${start_line} ${quote}`;

/** The same lines, to be checked against the files of today and not of the commit that was read. */
export const asWorkingTree = (citation: Citation): Citation => ({
  ...citation,
  kind: 'file',
});
