import {
  memoryStream,
  message,
  type Citation,
  type Claim,
  type MemorySkip,
  type Message,
  type Report,
} from '@inquest/contracts';
import { isCommitPath, isUnder, REPOS_FOLDER } from '@inquest/rules/evidence';
import { abridge, fenced, section } from '@inquest/text';
import { usedBy } from '../funding';
import { modelFor } from '../roles';
import { nodeOf, ROOT_ID, runSpecOf, settingsOf, type Run } from '../state';
import archivist from './archivist.md';

const MAX_CLAIMS = 40;
const QUESTION_CHARACTERS = 1000;

const MAX_OUTPUT_TOKENS = 1500;

/** A smaller run's claims are its notes: a request to distil them would cost more than it could ever save. */
const MIN_TOKENS_WORTH_DISTILLING = 20_000;

/** The verified claims that rest on the workspace's own files. Nothing else could be checked for a later run. */
function acceptedClaims(run: Run, { claims }: Report): Claim[] {
  const { commit } = runSpecOf(run).workspace;
  const isLasting = (citation: Citation) =>
    !isUnder(REPOS_FOLDER, citation.path) &&
    !isCommitPath(citation.path) &&
    (citation.kind === 'file' ||
      (citation.kind === 'commit' && citation.commit === commit));
  return claims.filter(
    ({ status, analytical, citations }) =>
      status === 'verified' && !analytical && citations.every(isLasting),
  );
}

const isWorthDistilling = (run: Run) =>
  usedBy(run).tokens >= MIN_TOKENS_WORTH_DISTILLING ||
  nodeOf(run, ROOT_ID).child_ids.length > 0;

/** Follows from the run alone, so a skip needs no message and no event. */
export function whySkipped(run: Run): MemorySkip | undefined {
  const { report } = run;
  if (!runSpecOf(run).memory) return 'off';
  if (!report) return undefined;
  if (report.phase === 'cancelled') return 'cancelled';
  if (!modelFor(run, 'compose').metered) return 'no_model';
  if (report.claims.some(({ status }) => status === 'stale'))
    return 'sources_changed';
  if (acceptedClaims(run, report).length === 0) return 'nothing_accepted';
  const [{ limits }, used] = [settingsOf(run), usedBy(run)];
  const isSpent =
    used.tokens >= limits.max_tokens ||
    used.requests >= limits.max_requests ||
    used.seconds >= limits.max_seconds;
  return isSpent && isWorthDistilling(run) ? 'no_budget' : undefined;
}

/** At most one request, without tools, on the run's own budget. */
export function requestExtraction(run: Run, report: Report): Message[] {
  if (whySkipped(run)) return [];
  const { workspace, problem, capture } = runSpecOf(run);
  const { limits } = settingsOf(run);
  const question = abridge(problem, QUESTION_CHARACTERS);
  const claims = acceptedClaims(run, report).slice(0, MAX_CLAIMS);
  const command = {
    type: 'ExtractNotes',
    workspace,
    question,
    claims,
  } as const;
  if (!isWorthDistilling(run)) return [message(memoryStream, run.id, command)];
  return [
    message(memoryStream, run.id, {
      ...command,
      attempt: {
        spec: {
          requester: { kind: 'memory', id: run.id },
          budget_id: run.id,
          label: 'archivist',
          system: archivist,
          parts: [
            section('The problem', fenced(question)),
            section(
              'Accepted claims',
              fenced(claims.map(showClaim).join('\n'), 'json'),
            ),
          ],
          artifacts: [],
          reply_schema: { name: 'notes', question, requirement_ids: [] },
          capture,
        },
        terms: {
          model: modelFor(run, 'compose'),
          budget: {
            limit: { tokens: limits.max_tokens, requests: limits.max_requests },
            keep_free: { tokens: 0, requests: 0 },
          },
          allowance: { tokens: limits.max_tokens, requests: 1, artifacts: 0 },
          max_output_tokens: Math.min(
            limits.max_output_tokens,
            MAX_OUTPUT_TOKENS,
          ),
        },
      },
    }),
  ];
}

const showClaim = ({ id, text, citations }: Claim): string =>
  JSON.stringify({
    id,
    text,
    in: [...new Set(citations.map(({ path }) => path))],
  });
