import {
  memoryStream,
  message,
  type Citation,
  type Claim,
  type MemorySkip,
  type Message,
  type Report,
} from '@inquest/contracts';
import {
  CHANGES_FOLDER,
  INCLUDED_FOLDER,
  isUnder,
} from '@inquest/rules/evidence';
import { abridge, fenced, lineRange, section } from '@inquest/text';
import { usedBy } from '../funding';
import { modelFor } from '../roles';
import { runSpecOf, settingsOf, type Run } from '../state';
import archivist from './archivist.md';

const MAX_CLAIMS = 40;
const QUESTION_CHARACTERS = 1000;
const QUOTE_CHARACTERS = 200;
const MAX_OUTPUT_TOKENS = 1500;

/** What was included in this run alone could never be checked for a later one. */
const isLasting = ({ path }: Citation): boolean =>
  !isUnder(INCLUDED_FOLDER, path) && !isUnder(CHANGES_FOLDER, path);

const acceptedClaims = ({ claims }: Report): Claim[] =>
  claims.filter(
    ({ status, analytical, citations }) =>
      status === 'verified' && !analytical && citations.every(isLasting),
  );

/** Follows from the run alone, so a skip needs no message and no event. */
export function whySkipped(run: Run): MemorySkip | undefined {
  const { report } = run;
  if (!runSpecOf(run).memory) return 'off';
  if (!report) return undefined;
  if (report.phase === 'cancelled') return 'cancelled';
  if (!modelFor(run, 'compose').metered) return 'no_model';
  if (report.claims.some(({ status }) => status === 'stale'))
    return 'sources_changed';
  if (acceptedClaims(report).length === 0) return 'nothing_accepted';
  const [{ limits }, used] = [settingsOf(run), usedBy(run)];
  const isSpent =
    used.tokens >= limits.max_tokens ||
    used.requests >= limits.max_requests ||
    used.seconds >= limits.max_seconds;
  return isSpent ? 'no_budget' : undefined;
}

/** One request without tools, on the run's own budget. */
export function requestExtraction(run: Run, report: Report): Message[] {
  if (whySkipped(run)) return [];
  const { workspace, problem, capture } = runSpecOf(run);
  const { limits } = settingsOf(run);
  const question = abridge(problem, QUESTION_CHARACTERS);
  const claims = acceptedClaims(report).slice(0, MAX_CLAIMS);
  return [
    message(memoryStream, run.id, {
      type: 'ExtractNotes',
      workspace,
      question,
      claims,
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
    sources: citations.map((citation) => ({
      at: lineRange(citation),
      quote: abridge(citation.quote, QUOTE_CHARACTERS),
    })),
  });
