import type { Artifact, ToolResult } from '@inquest/contracts';
import { artifactsOf, artifactsRead } from './artifacts';
import { termsOf, thisRound, type Attempt } from './state';

const counted = (artifacts: Artifact[]) =>
  artifacts.filter(({ in_passing }) => !in_passing).map(({ id }) => id);

/** The results, with a refusal in place of each that would take the round past its share of artifacts. */
export function withinAllowance(
  attempt: Attempt,
  results: ToolResult[],
): ToolResult[] {
  const known = new Set(counted(artifactsOf(attempt)));
  const ranked = attempt.round === 1 ? (attempt.passages?.artifacts ?? []) : [];
  const used = new Set(
    counted([...ranked, ...artifactsRead(thisRound(attempt))]),
  ).size;
  const most = known.size + termsOf(attempt).allowance.artifacts - used;
  return results.map((result) => {
    const fresh = counted(result.artifacts).filter((id) => !known.has(id));
    if (fresh.length > 0 && known.size + fresh.length > most)
      return {
        text: 'Not read: this job has used its share of artifacts. Work with those you have.',
        artifacts: [],
      };
    for (const id of fresh) known.add(id);
    return result;
  });
}
