import type { Artifact } from '@inquest/contracts';

/** What the host's own comparison found, each with the query that counted it. */
export const shiftLines = (artifacts: Artifact[]): string[] =>
  artifacts.flatMap(({ path, query }) =>
    query?.finding ? `- ${query.finding} [${path}] [neutral].` : [],
  );
