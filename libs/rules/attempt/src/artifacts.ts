import type { Artifact } from '@inquest/contracts';
import { specOf, type Attempt, type SentRequest } from './state';

export const distinctArtifacts = (
  artifacts: readonly Artifact[],
): Artifact[] => {
  const byId = new Map<string, Artifact>();
  // Lines that were read stay read, also if a search shows them again in passing.
  for (const artifact of artifacts)
    if (!byId.has(artifact.id) || !artifact.in_passing)
      byId.set(artifact.id, artifact);
  return [...byId.values()];
};

/** What the agent had before its first request: the ranked passages, then what it was handed. */
export const openingArtifacts = (attempt: Attempt): Artifact[] => [
  ...(attempt.passages?.artifacts ?? []),
  ...specOf(attempt).artifacts,
];

export const artifactsRead = (requests: readonly SentRequest[]): Artifact[] =>
  requests.flatMap(({ results = [] }) =>
    results.flatMap(({ artifacts }) => artifacts),
  );

export const artifactsOf = (attempt: Attempt): Artifact[] =>
  distinctArtifacts([
    ...openingArtifacts(attempt),
    ...artifactsRead(attempt.requests),
  ]);
