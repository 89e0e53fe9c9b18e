import type { Candidate, Citation, Claim, RunEvent } from '@inquest/contracts';
import {
  breach,
  only,
  specOf,
  type Breaches,
  type Logged,
  type Scope,
} from './log';

/** A report keeps the answers that its run had, and calls a claim verified only if it is. */
export function* auditClaims(run: Logged<RunEvent>[], scope: Scope): Breaches {
  const [finished] = only(run, 'RunFinished');
  if (!finished || !makesThesePromises(scope)) return;
  // A constraint voids what was answered before it.
  const since = only(run, 'ConstraintsAdded').at(-1)?.version ?? 0;
  const work = run.filter(({ version }) => version > since);
  const { answer, claims } = finished.event.report;

  if (!answer && only(work, 'CandidateProposed').length > 0)
    yield breach(
      'answer_kept',
      finished,
      'The run had a candidate, but its report has no answer.',
    );
  const reported = claims.flatMap(({ citations }) => citations).map(evidenceOf);
  for (const { id, claims: own } of lastWords(run, work)) {
    const lost = own.find(({ citations }) =>
      citations.some((citation) => !reported.includes(evidenceOf(citation))),
    );
    if (lost)
      yield breach(
        'answer_kept',
        finished,
        `${id} was accepted, but the report leaves out its ${lost.id}.`,
      );
  }

  const rulings = rulingsIn(run, work);
  for (const claim of claims.filter(({ status }) => status === 'verified')) {
    const own = rulings.filter(
      ({ statement }) => statement === statementOf(claim),
    );
    const last = own.findLast(({ node_id }) => node_id === claim.node_id);
    const flaw = [
      claim.citations.length === 0 && 'cites nothing',
      claim.citations.some(({ status }) => status === 'stale') &&
        'cites what has changed',
      (claim.objection !== undefined || last?.is_supported === false) &&
        'is disputed',
      !own.some(({ is_supported }) => is_supported) &&
        'has no critic behind it',
    ].find(Boolean);
    if (flaw)
      yield breach(
        'truly_verified',
        finished,
        `${claim.id} is called verified, but ${flaw}.`,
      );
  }
}

/** Release 0.1.0 made neither promise. Its agents quoted, where later ones cite lines. */
const makesThesePromises = ({ attempts }: Scope) =>
  [...attempts.values()].some(
    (attempt) => only(attempt, 'AttemptRequested')[0]?.event.spec.cites_lines,
  );

/** A check may move a citation's lines, and rewrites the quote of a search whose hits have moved. */
const evidenceOf = ({ kind, path, quote }: Citation) =>
  kind === 'search' ? path : `${path}\n${quote}`;

/** A claim is renumbered as it is carried into other candidates and the report. */
const statementOf = ({ text, stance, citations }: Claim) =>
  JSON.stringify([text, stance, citations.map(evidenceOf)]);

const candidateIn = (work: Logged<RunEvent>[], id: string) =>
  only(work, 'CandidateProposed').find(({ event }) => event.candidate.id === id)
    ?.event.candidate;

/** The accepted candidates that no accepted one above them has taken in. */
function lastWords(
  run: Logged<RunEvent>[],
  work: Logged<RunEvent>[],
): Candidate[] {
  const parents = new Map([
    ...(specOf(run)?.inheritance?.nodes ?? []).map(
      ({ id, parent_id }) => [id, parent_id] as const,
    ),
    ...only(run, 'SplitApproved').flatMap(({ event }) =>
      event.child_ids.map((id) => [id, event.node_id] as const),
    ),
  ]);
  const accepted = new Map(
    only(work, 'NodeAccepted').map(({ event }) => [
      event.node_id,
      event.candidate_id,
    ]),
  );
  const isTakenIn = (node_id: string): boolean => {
    const parent = parents.get(node_id);
    return !!parent && (accepted.has(parent) || isTakenIn(parent));
  };
  return [...accepted].flatMap(([node_id, candidate_id]) =>
    isTakenIn(node_id) ? [] : (candidateIn(work, candidate_id) ?? []),
  );
}

/** What critics said of single claims, oldest first. An inherited answer passed review in an earlier run. */
function rulingsIn(run: Logged<RunEvent>[], work: Logged<RunEvent>[]) {
  const reviews = only(work, 'CandidateReviewed').flatMap(
    ({ event: { node_id, review, receipt } }) => {
      if (!review.objections && review.verdict !== 'supported') return [];
      const { claims = [] } = candidateIn(work, receipt.candidate_id) ?? {};
      const disputed = review.objections?.map(({ claim_id }) => claim_id);
      // An answer may say one thing twice, and a critic dispute it once.
      const supported = claims
        .filter(({ id }) => !disputed?.includes(id))
        .map(statementOf);
      return claims.map(statementOf).map((statement) => ({
        node_id,
        statement,
        is_supported: supported.includes(statement),
      }));
    },
  );
  const inherited = (specOf(run)?.inheritance?.nodes ?? []).flatMap(
    ({ id, answer }) =>
      (answer?.candidate.claims ?? []).map((claim) => ({
        node_id: id,
        statement: statementOf(claim),
        is_supported: true,
      })),
  );
  return [...reviews, ...inherited];
}
