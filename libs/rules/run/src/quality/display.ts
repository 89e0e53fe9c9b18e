import type {
  Contender,
  Correction,
  Matrix,
  QualityReport,
} from '@inquest/contracts';
import { bullets, codeSpan, counted, markdownTable } from '@inquest/text';
import { line, titled } from '../report/blocks';

const LEGEND =
  '*Not selected does not mean wrong. Not assessed means that there is no verdict yet.*';

const words = (name: string) => name.replace('_', ' ');

const author = ({ is_correction, role }: Contender) =>
  is_correction ? 'correction' : role;

const credit = (contender: Contender) =>
  `${contender.id} (${author(contender)}, ${codeSpan(contender.model)})`;

const spentOn = ({ kind, node_id, status }: Correction) =>
  `a ${kind} for ${node_id}${status === 'delivered' ? '' : ` (${words(status)})`}`;

/** Which answer won and why, what was corrected, and how much is open. */
export const qualitySummary = ({
  selected,
  corrections,
  open_work,
  open_issues,
}: QualityReport): string =>
  bullets([
    `**Selected:** ${selected ? `${credit(selected)}. ${line(selected.reason)}` : 'none.'}`,
    `**Correction:** ${corrections.length > 0 ? `spent on ${corrections.map(spentOn).join(', ')}` : 'not spent'}.`,
    `**Still open:** ${counted(open_work, 'unfinished node or limitation', 'unfinished nodes or limitations')}; ` +
      `${counted(open_issues, 'issue')} from the critic.`,
  ]);

export const qualityDetails = ({ matrices }: QualityReport): string[] =>
  titled(
    'Candidates and checks',
    matrices.length > 0 ? [LEGEND, ...matrices.flatMap(matrixBlocks)] : [],
  );

function matrixBlocks(matrix: Matrix): string[] {
  const { node_id, candidates, checks, missing_drafts, reason, issues } =
    matrix;
  const notes = [
    `**Candidates:** ${candidates.map(credit).join(', ')}`,
    ...missing_drafts.map(
      (draft) => `**No draft from the ${draft.role}:** ${line(draft.reason)}`,
    ),
    ...checks.map(checkNote),
    ...(reason ? [`**Decision:** ${line(reason)}`] : []),
    ...issues.map((issue) => `**Open issue:** ${line(issue)}`),
  ];
  return [
    `### ${node_id}: ${line(matrix.question)}`,
    table(matrix),
    bullets(notes),
  ];
}

/** Its cells hold only the host's own ids and words, so no text can break a row. */
function table({ candidates, checks }: Matrix): string {
  const header = ['Check', ...candidates.map(({ id }) => id), 'Relation'];
  const rows = [
    ...checks.map(({ id, marks, relation }) => [
      id,
      ...marks.map(({ mark }) => words(mark)),
      relation,
    ]),
    ['Outcome', ...candidates.map(({ outcome }) => words(outcome)), ''],
  ];
  // One candidate relates to nothing.
  const columns = candidates.length > 1 ? header.length : -1;
  return markdownTable(
    header.slice(0, columns),
    rows.map((cells) => cells.slice(0, columns)),
  );
}

const checkNote = ({
  id,
  requirement_id,
  text,
  marks,
}: Matrix['checks'][number]) =>
  [
    `**${id}** (${requirement_id}) ${line(text)}`,
    ...marks.flatMap(({ candidate_id, reason }) =>
      reason ? `  - ${candidate_id}: ${line(reason)}` : [],
    ),
  ].join('\n');
