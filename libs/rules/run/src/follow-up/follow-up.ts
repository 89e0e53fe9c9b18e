import type { Citation, FollowUpSpec, RunEvent } from '@inquest/contracts';
import { citationKey, placeOf } from '@inquest/rules/evidence';
import { abridge, fenced, section } from '@inquest/text';
import { citationsToReport } from '../report/assemble';
import { findingsOf } from '../report/findings';
import { nodeOf, ROOT_ID, runSpecOf, type Run } from '../state';
import { problemAsSteered } from '../steering/inputs';
import lead from './earlier-claims.md';

const MAX_CLAIMS = 24;
const CLAIM_CHARACTERS = 400;
const PROBLEM_CHARACTERS = 1200;
const REQUIREMENT_CHARACTERS = 300;

/** `rechecked` is `citationsToReport` as they now stand. Only lines that are still in place are handed on. */
export function followUpOf(earlier: Run, rechecked: Citation[]): FollowUpSpec {
  const inPlace = new Set(
    citationsToReport(earlier)
      .filter((_, index) => rechecked[index]?.status === 'current')
      .map(citationKey),
  );
  const holds = (citation: Citation) => inPlace.has(citationKey(citation));
  const claims = findingsOf(earlier).claims.slice(0, MAX_CLAIMS);
  const cited = claims.flatMap(({ citations }) => citations.filter(holds));
  return {
    run_id: earlier.id,
    problem: abridge(problemAsSteered(earlier), PROBLEM_CHARACTERS),
    claims: claims.map(({ text, status, objection, citations }) => {
      const standing = !citations.every(holds)
        ? 'its lines have changed'
        : objection
          ? 'disputed'
          : status;
      const places = citations.filter(holds).map((it) => ` [${placeOf(it)}]`);
      return `(${standing}) ${abridge(text, CLAIM_CHARACTERS)}${places.join('')}`;
    }),
    artifacts: [
      ...new Set(cited.map(({ artifact_id }) => artifact_id)),
    ].flatMap((id) => earlier.artifacts[id] ?? []),
  };
}

export function followUpSections(run: Run): string[] {
  const { follow_up } = runSpecOf(run);
  if (!follow_up) return [];
  const { problem, claims } = follow_up;
  const earlier = [`Asked: ${problem}`, ...claims].join('\n');
  return [section('The earlier run', lead.trim(), fenced(earlier))];
}

/** A follow-up goes straight to a solver. A planner is paid for only if that finds it too big. */
export function skipPlanning(run: Run): RunEvent | undefined {
  const { follow_up, postmortem, problem, settings } = runSpecOf(run);
  const isFresh =
    nodeOf(run, ROOT_ID).status === 'planning' &&
    Object.keys(run.jobs).length === 0;
  if (!follow_up || !isFresh || postmortem || settings.mode !== 'standard')
    return undefined;
  if (run.requirements.length > 0)
    return { type: 'LeafChosen', node_id: ROOT_ID };
  return {
    type: 'RequirementsListed',
    requirements: [
      { id: 'R1', text: abridge(problem, REQUIREMENT_CHARACTERS) },
    ],
    deliverable: 'answer',
  };
}
