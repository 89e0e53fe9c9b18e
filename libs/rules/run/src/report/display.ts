import {
  MAX_DISPLAY_CHARACTERS,
  type Report,
  type ReportClaim,
} from '@inquest/contracts';
import { citationKey, citationsOf, claimCounts } from '@inquest/rules/evidence';
import {
  abridge,
  codeSpan,
  counted,
  cutToFit,
  escapeMarkdown,
  inertMarkdown,
  printable,
} from '@inquest/text';
import { criticNotes } from '../notes';
import { qualityDetails, qualitySummary } from '../quality/display';
import { modelsInUse } from '../roles';
import { titleOf, type Run } from '../state';
import { constraintsOf } from '../steering/inputs';
import { line, listed, remarks, titled } from './blocks';
import { excerptBlock, furtherExcerpts, withExcerpts } from './excerpts';
import { proposalsToReport } from './findings';
import { furtherFindings } from './further-findings';
import { marker } from './marks';
import { withShortPlaces } from './places';
import { planBlocks } from './plan';
import { sourceLines } from './sources';

type Content = Omit<Report, 'display_text'>;

const MAX_ANSWER_CHARACTERS = 48_000;
const PHASES = {
  answered: 'Answered',
  partial: 'Partial',
  cancelled: 'Cancelled',
};

function whatWasChecked(claims: ReportClaim[]): string {
  const verified = claims.filter(({ status }) => status === 'verified');
  const { size } = new Set(citationsOf({ claims: verified }).map(citationKey));
  return size > 0
    ? `*${counted(size, 'citation')} checked, which is not a proof.*`
    : '';
}

const HOW_TO_NAME_A_MODEL =
  '*No model analysed this. For a full analysis, name one with `--model CONNECTION:MODEL`; ' +
  '`inquest models` lists them.*';

const wayOn = (run_id: string) =>
  'To go on with a new budget, without paying again for what was accepted:\n\n' +
  codeSpan(`inquest plan --continue ${run_id}`);

const hasNothingAgainstIt = ({ phase, claims }: Content) =>
  phase === 'answered' &&
  claims.every(({ objection, status }) => !objection && status !== 'stale');

/** The conclusion first, then what is still open, and the excerpts last. */
export function displayText(report: Content, run: Run): string {
  const { phase, claims, quality, stop_reason } = report;
  const isOffline =
    !report.analysed && modelsInUse(run).every(([, model]) => !model.metered);
  // A sound answer speaks first. Any other needs its warning before it.
  const isSound = hasNothingAgainstIt(report);
  const standing = `**${PHASES[phase]}.**${isSound ? '' : ` ${line(stop_reason)}${isOffline ? '' : tally(claims)}`}`;
  const blocks = [
    `# ${escapeMarkdown(abridge(titleOf(run), 300))}`,
    ...(isSound ? [] : [standing]),
    ...(quality ? [qualitySummary(quality)] : []),
    ...(isOffline ? passageBlocks(report) : findingBlocks(report, run)),
    ...listed('Constraints added during the run', constraintsOf(run).map(line)),
    ...(quality ? qualityDetails(quality) : []),
  ];
  blocks.push(...listed('Sources', sourceLines(report, blocks.join())));
  const checked = whatWasChecked(claims);
  const note = isOffline
    ? HOW_TO_NAME_A_MODEL
    : isSound
      ? `${standing} ${checked}`.trim()
      : checked;
  const way_on =
    report.phase === 'answered' || isOffline ? '' : wayOn(report.run_id);
  const shown = [...withinLimit(blocks), note, way_on].filter(Boolean);
  return printable(`${shown.join('\n\n')}\n`);
}

/** With no model nothing is claimed: these are only the lines that match. */
const passageBlocks = ({ claims, limitations }: Content) => [
  ...titled(
    'Passages',
    claims.flatMap(({ text, citations }) =>
      citations.map((citation) => excerptBlock(citation, line(text))),
    ),
  ),
  ...listed('Limitations', limitations.map(line)),
];

function findingBlocks(report: Content, run: Run): string[] {
  const { answer, steps, claims, requirements } = report;
  const mark = marker(report);
  // Marks are the host's own Markdown, so they go in once the model's is made inert.
  const prose = (markdown: string) =>
    withExcerpts(
      inertMarkdown(cutToFit(markdown, MAX_ANSWER_CHARACTERS)).replace(
        / ?\\?\[(C\d+(?:, ?C\d+)*)\\?\]/g,
        (label, ids: string) => mark(ids.split(/, ?/)) ?? label,
      ),
      claims,
    );
  const isAllMet = requirements.every(({ status }) => status === 'verified');
  return [
    ...withShortPlaces(
      [
        ...(answer ? [prose(answer)] : []),
        ...titled('Plan', planBlocks(steps, { prose, mark })),
      ],
      claims,
    ),
    ...furtherFindings(report, mark),
    // The notes on parts went to the synthesizer, so only the JSON repeats them.
    ...remarks('Also', criticNotes(proposalsToReport(run)).map(line)),
    ...listed('Unresolved', gapLines(report)),
    ...remarks('Assumptions', report.assumptions.map(line)),
    ...remarks('Limitations', report.limitations.map(line)),
    ...listed(
      'Requirements',
      isAllMet || requirements.length === 1 || hasNothingAgainstIt(report)
        ? []
        : requirements.map(
            ({ id, status, text }) => `**${id}** (${status}) ${line(text)}`,
          ),
    ),
    ...titled('Excerpts', furtherExcerpts(report)),
  ];
}

/** Each reason once, and not the one that the report opens with. */
function gapLines({ unresolved, stop_reason }: Content): string[] {
  const reasons = new Set(unresolved.map(({ reason }) => reason));
  reasons.delete(stop_reason);
  return [...reasons].map((reason) => {
    const ids = unresolved
      .filter((gap) => gap.reason === reason)
      .map((gap) => gap.requirement_id);
    return `**${ids.join(', ')}** ${line(reason)}`;
  });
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
  const counts = claimCounts(claims).map(({ label }) => label);
  return counts.length > 0 ? ` ${counts.join(', ')}.` : '';
}
