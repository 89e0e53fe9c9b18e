import type { QualityReport } from '@inquest/contracts';
import { present, sum } from '@inquest/prelude';
import { acceptedIn, offeringsOf } from '../graph';
import { nodeOf, ROOT_ID, settingsOf, type Run } from '../state';
import { contender, correctionOf, matrixOf } from './matrix';

export function qualityReport(run: Run): QualityReport | undefined {
  if (settingsOf(run).mode !== 'quality') return undefined;
  const root = nodeOf(run, ROOT_ID);
  const winner = acceptedIn(run, root);
  const nodes = Object.values(run.nodes);
  const live = nodes.filter(({ status }) => status !== 'superseded');
  const unfinished = live.filter(({ status }) => status !== 'accepted');
  const limitations = sum(
    offeringsOf(run, root),
    ({ candidate }) =>
      candidate.open_points.length + candidate.unresolved.length,
  );
  return {
    selected: winner
      ? {
          ...contender(winner),
          reason: present(winner.review, "the winner's review").reason,
        }
      : null,
    corrections: nodes.flatMap((node) => correctionOf(node) ?? []),
    open_work: unfinished.length + limitations,
    open_issues: sum(live, ({ comparison }) => comparison?.issues.length ?? 0),
    matrices: live.flatMap((node) => matrixOf(run, node) ?? []),
  };
}
