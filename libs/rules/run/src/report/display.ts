import {
  MAX_DISPLAY_CHARACTERS,
  type Citation,
  type Report,
  type ReportClaim,
  type Step,
} from '@inquest/contracts';
import { dedent } from '@inquest/rules/evidence';
import {
  abridge,
  bullets,
  codeSpan,
  counted,
  cutToFit,
  escapeMarkdown,
  fenced,
  inertMarkdown,
  lineRange,
  printable,
} from '@inquest/text';
import { qualityDetails, qualitySummary } from '../quality/display';
import { line, listed, titled } from './blocks';

type Content = Omit<Report, 'display_text'>;

const MAX_ANSWER_CHARACTERS = 48_000;
const MAX_QUOTE_CHARACTERS = 2000;

const PHASES = {
  answered: 'Answered',
  partial: 'Partial',
  cancelled: 'Cancelled',
};

const CLAIM_HEADINGS = {
  verified: 'Verified claims',
  provisional: 'Provisional claims',
  stale: 'Stale claims',
} as const;

const WHAT_WAS_CHECKED =
  '*Verified means that the host found each quote in its file and a critic supported the claim. ' +
  'That is a record of checks, not a proof. Provisional claims have not passed a review.*';

const HOW_TO_NAME_A_MODEL =
  '*No model analysed this. For a full analysis, name one with `--model CONNECTION:MODEL`; ' +
  '`inquest models` lists them.*';

const wayOn = (run_id: string) =>
  'To go on with a new budget, without paying again for what was accepted:\n\n' +
  codeSpan(`inquest plan --continue ${run_id}`);

/** The summary, the answer, then the details. What is still open comes before the evidence. */
export function displayText(
  report: Content,
  run: { problem: string; constraints?: string[]; isOffline: boolean },
): string {
  const blocks = [
    `# ${escapeMarkdown(abridge(run.problem, 300))}`,
    `**${PHASES[report.phase]}.** ${line(report.stop_reason)}${tally(report.claims)}`,
    ...(report.quality ? [qualitySummary(report.quality)] : []),
    ...listed(
      'Constraints added during the run',
      (run.constraints ?? []).map(line),
    ),
    ...titled(
      'Answer',
      report.answer
        ? [inertMarkdown(cutToFit(report.answer, MAX_ANSWER_CHARACTERS))]
        : [],
    ),
    ...titled('Plan', report.steps.map(stepBlock)),
    ...(run.isOffline
      ? []
      : listed(
          'Unresolved',
          report.unresolved.map(
            (gap) => `**${gap.requirement_id}** ${line(gap.reason)}`,
          ),
        )),
    ...listed('Assumptions', report.assumptions.map(line)),
    ...listed('Limitations', report.limitations.map(line)),
    ...Object.entries(CLAIM_HEADINGS).flatMap(([status, heading]) =>
      titled(
        heading,
        report.claims
          .filter((claim) => claim.status === status)
          .map(claimBlock),
      ),
    ),
    ...(run.isOffline
      ? []
      : listed(
          'Requirements',
          report.requirements.map(
            ({ id, status, text }) => `**${id}** (${status}) ${line(text)}`,
          ),
        )),
    ...(report.quality ? qualityDetails(report.quality) : []),
  ];
  const note = run.isOffline
    ? HOW_TO_NAME_A_MODEL
    : report.claims.length > 0
      ? WHAT_WAS_CHECKED
      : '';
  const way_on =
    report.phase === 'answered' || run.isOffline ? '' : wayOn(report.run_id);
  const shown = [...withinLimit(blocks), note, way_on].filter(Boolean);
  return printable(`${shown.join('\n\n')}\n`);
}

/** Cuts between blocks, so that no fence is left open. */
function withinLimit(blocks: string[]): string[] {
  const ROOM_FOR_NOTES = 500;
  let length = 0;
  const cut = blocks.findIndex(
    (block) =>
      (length += block.length + 2) > MAX_DISPLAY_CHARACTERS - ROOM_FOR_NOTES,
  );
  if (cut < 0) return blocks;
  const left = counted(blocks.length - cut, 'more block');
  return [
    ...blocks.slice(0, cut),
    `*… ${left} cut to fit. The report's JSON has all of it.*`,
  ];
}

function tally(claims: ReportClaim[]): string {
  const counts = Object.keys(CLAIM_HEADINGS)
    .map((status) => ({
      status,
      count: claims.filter((claim) => claim.status === status).length,
    }))
    .filter(({ count }) => count > 0)
    .map(({ status, count }) => counted(count, `${status} claim`));
  return counts.length > 0 ? ` ${counts.join(', ')}.` : '';
}

function stepBlock({
  id,
  action,
  files,
  depends_on,
  done_when,
  risk,
  claim_ids,
}: Step): string {
  const details = [
    files.length > 0 && `Files: ${files.map(codeSpan).join(', ')}`,
    depends_on.length > 0 && `After: ${depends_on.join(', ')}`,
    `Done when: ${line(done_when)}`,
    `Risk: ${line(risk)}`,
    `Rests on: ${claim_ids.join(', ')}`,
  ];
  return `**${id}** ${line(action)}\n\n${bullets(details.filter((detail) => detail !== false))}`;
}

function claimBlock({ id, text, analytical, citations }: ReportClaim): string {
  const label = analytical ? ' *(analytical: it cites nothing)*' : '';
  return [
    `**${id}** ${line(text)}${label}`,
    ...citations.map(citationBlock),
  ].join('\n\n');
}

function citationBlock(citation: Citation): string {
  const remark = {
    current: '',
    moved: ' (moved here since it was read)',
    stale: ' (no longer there)',
  };
  const language = /\.(\w{1,10})$/.exec(citation.path)?.[1];
  const quote = cutToFit(
    dedent(citation.quote.split('\n')).join('\n'),
    MAX_QUOTE_CHARACTERS,
  );
  const place = codeSpan(lineRange(citation));
  return `${citation.url ? `[${place}](<${citation.url}>)` : place}${remark[citation.status]}\n\n${fenced(quote, language)}`;
}
