import {
  reportIdOf,
  type Citation,
  type FinalPhase,
  type Gap,
  type Report,
  type ReportClaim,
  type TracedCitation,
} from '@inquest/contracts';
import { present } from '@inquest/prelude';
import { asReported, citationKey, citationsOf } from '@inquest/rules/evidence';
import { counted } from '@inquest/text';
import { anchored, offeringsBelow } from '../graph';
import { criticNotes } from '../notes';
import { qualityReport } from '../quality/report';
import { modelsInUse } from '../roles';
import { nodeOf, ROOT_ID, runSpecOf, type Run } from '../state';
import { STOP_REASONS } from '../stop';
import { gapsOf, requirementStates } from './coverage';
import { displayText } from './display';
import { findingsOf, proposalsToReport } from './findings';
import { repositoriesRead } from './sources';
import { staleSummary } from './verification';

const NOT_RECHECKED =
  'The last check of the citations against the files could not be had in time.';

export const citationsToReport = (run: Run): Citation[] =>
  anchored(run, citationsOf(findingsOf(run)));

/**
 * Built from saved candidates alone, so there is a report with no budget left and after a cancel.
 * `rechecked` is `citationsToReport` as they now stand, if that check could be had.
 */
export function assembleReport(
  run: Run,
  rechecked: TracedCitation[] | undefined,
): Report {
  const now = new Map(
    citationsToReport(run).map((citation, index) => [
      citationKey(citation),
      rechecked?.[index],
    ]),
  );
  const { answer, steps, claims, assumptions, open_points } = findingsOf(
    run,
    (citation) =>
      asReported(
        now.get(citationKey(citation)) ?? citation,
        runSpecOf(run).workspace,
      ),
  );
  const unresolved = gapsOf(run, claims);
  const phase = finalPhase(run, unresolved);
  const models = modelsInUse(run).map(([, model]) => model);
  // Only a critic with a model verifies, here or in the run that this one continues.
  const hasVerified = claims.some(({ status }) => status === 'verified');
  const report = {
    id: reportIdOf(run.id),
    run_id: run.id,
    phase,
    stop_reason: stopReason(run, unresolved, claims),
    analysed:
      hasVerified ||
      (models.some((model) => model.metered) &&
        Object.values(run.jobs).some(({ spend }) => spend.tokens > 0)),
    sources_checked: rechecked !== undefined,
    repositories: repositoriesRead(runSpecOf(run).workspace),
    answer,
    steps,
    claims,
    requirements: requirementStates(run, claims, unresolved),
    assumptions: [...new Set(assumptions)],
    unresolved,
    limitations: [
      ...new Set([
        ...(rechecked ? [] : [NOT_RECHECKED]),
        ...open_points,
        ...(runSpecOf(run).workspace.live?.gaps ?? []),
        ...run.limitations,
        ...models.flatMap((model) => model.warnings),
      ]),
    ],
    critic_notes: criticNotes([
      ...proposalsToReport(run),
      ...offeringsBelow(run, nodeOf(run, ROOT_ID)),
    ]),
    quality: qualityReport(run),
  };
  return { ...report, display_text: displayText(report, run) };
}

function finalPhase(run: Run, gaps: Gap[]): FinalPhase {
  if (run.stop === 'cancelled') return 'cancelled';
  return nodeOf(run, ROOT_ID).status === 'accepted' && gaps.length === 0
    ? 'answered'
    : 'partial';
}

function stopReason(run: Run, gaps: Gap[], claims: ReportClaim[]): string {
  const cause = present(run.stop, 'the cause of the stop');
  if (cause !== 'settled') return STOP_REASONS[cause];
  const root = nodeOf(run, ROOT_ID);
  if (root.status !== 'accepted')
    return present(root.reason, 'the reason that the root is unresolved');
  const stale = staleSummary(claims);
  if (stale) return stale;
  const disputed = claims.filter(({ objection }) => objection).length;
  if (gaps.length === 0)
    return disputed > 0
      ? `The answer passed review, but for ${counted(disputed, 'disputed claim')}.`
      : 'The answer passed review and meets every requirement.';
  const open = new Set(gaps.map((gap) => gap.requirement_id)).size;
  return `The answer passed review, but leaves a gap in ${counted(open, 'requirement')}.`;
}
