import { MAX_DISPLAY_CHARACTERS, type Candidate } from '@inquest/contracts';
import { faultOf, type Reading } from '@inquest/rules/attempt';
import { citationsOf, ReferenceReader } from '@inquest/rules/evidence';
import { mapProse } from '@inquest/text';
import { ClaimList, type Assignment } from './claims';
import { layoutIn } from './layout';
import { addRemark, isRemark } from './remarks';
import { sectionsOf, type Section } from './sections';
import { statementsIn } from './statements';
import { isStep, readStep, withDetails } from './steps';

/** What comes before a line's text: indentation, a bullet, a number, a heading's marks. */
export const LINE_START = /^\s*(?:(?:[-*+>]|\d+[.)]|#{1,6})\s+)*/;
/** What it headed was steps or remarks, which have been taken out. */
const LAST_HEADING = /(?:^|\n\n?)#+ .*$|\n\n?\*\*[^*\n]+\*\*$/;
/** A step's line that is shorter than this is a title, and was not broken at a width. */
const WRAPPED_CHARACTERS = 60;
const MAX_LINE_CHARACTERS = 20_000;
const MAX_CLAIMS = 500;

/** Makes a candidate of what an author wrote: the host makes the claims, and copies the quotes. */
export function readAnswer(
  draft: string,
  assignment: Assignment,
): Reading<Candidate> {
  const text = unwrapped(draft);
  if (
    draft.length > MAX_DISPLAY_CHARACTERS ||
    text.split('\n').some(({ length }) => length > MAX_LINE_CHARACTERS)
  )
    return {
      fault:
        'The reply or a line of it is too long. Write less, in paragraphs.',
    };
  const reader = new ReferenceReader(assignment.artifacts);
  const list = new ClaimList(assignment);
  const { candidate_id: id, needs_steps } = assignment;
  const candidate: Candidate = {
    id,
    answer: '',
    claims: list.claims,
    steps: [],
    assumptions: [],
    open_points: [],
    unresolved: [],
  };
  const isLayout = layoutIn(text);
  const read = (prose: string) =>
    mapProse(prose, (line) => {
      if (!isRemark(line)) return labelled(line, isLayout, list, reader);
      addRemark(candidate, line, assignment);
      return '';
    });

  const outside: string[] = [];
  const step_lines: string[] = [];
  const sections: Section[] = needs_steps ? sectionsOf(text) : [{ text }];
  for (const section of sections) {
    if (section.step === undefined) {
      outside.push(tidied(read(section.text)).replace(LAST_HEADING, ''));
      continue;
    }
    const first = list.claims.length;
    const step = readStep(section.step, step_lines, list, reader);
    const details = tidied(read(section.text));
    candidate.steps.push(withDetails(step, details, list.claims.slice(first)));
    step_lines.push(section.step);
  }
  candidate.answer = outside.filter(Boolean).join('\n\n');
  const faults = faultsOf(candidate, list, assignment);
  return faults.length > 0 ? faultOf(faults) : { value: candidate };
}

const tidied = (prose: string) => prose.replace(/\n{3,}/g, '\n\n').trim();

/** Some models break their lines at a width. */
function unwrapped(draft: string): string {
  const JOIN = '\uE002';
  let previous = '';
  const marked = mapProse(draft.replaceAll(JOIN, ''), (line) => {
    const goesOn =
      /[^.:!?|)\]\s]$/.test(previous) &&
      !/^\s*#/.test(previous) &&
      !(isStep(previous) && previous.length < WRAPPED_CHARACTERS) &&
      /^\s*\p{Ll}/u.test(line);
    previous = line;
    return goesOn ? `${JOIN}${line.trim()}` : line;
  });
  return marked.replaceAll(`\n${JOIN}`, ' ').replaceAll(JOIN, '');
}

/** The line as the reader sees it, with each claim's id after the claim. */
function labelled(
  line: string,
  isLayout: ReturnType<typeof layoutIn>,
  list: ClaimList,
  reader: ReferenceReader,
): string {
  const start = LINE_START.exec(line)?.[0] ?? '';
  const isRow = /^\s*\|/.test(line);
  const end = (isRow && /\s*\|\s*$/.exec(line.slice(-8))?.[0]) || '';
  const statements = statementsIn(
    line.slice(start.length, line.length - end.length),
    reader,
    isRow,
  );
  const [first] = statements;
  if (
    first &&
    !first.text &&
    first.references.length > 0 &&
    !isRow &&
    list.extendLast(first)
  )
    return `${start}${first.wording.replace(/^\(|\)$/g, '')}`;
  const shown = statements.map((statement) => {
    if (
      statement.references.length > 0 ||
      !isLayout(line, start + statement.wording)
    )
      return `${statement.wording} [${list.add(statement).id}]`;
    list.follow(statement);
    return statement.wording;
  });
  return `${start}${shown.join(' ')}${end}`;
}

function faultsOf(
  { claims, steps, unresolved }: Candidate,
  { has_stance }: ClaimList,
  assignment: Assignment,
): string[] {
  if (citationsOf({ claims }).length === 0)
    return [
      ...claims.flatMap(({ objection }) => objection ?? []),
      'The answer cites no lines that you were shown. Cite them as [path:10-12].',
    ];
  const covered = [
    ...claims.flatMap((claim) => claim.requirement_ids),
    ...unresolved.map((gap) => gap.requirement_id),
  ];
  return [
    ...(claims.length > MAX_CLAIMS
      ? [`The answer has over ${MAX_CLAIMS} statements. Write less.`]
      : []),
    ...assignment.requirement_ids
      .filter((id) => !covered.includes(id))
      .map(
        (id) =>
          `Nothing is tagged [${id}], and there is no "Unresolved ${id}:" line.`,
      ),
    ...(assignment.needs_steps && steps.length === 0
      ? ['The problem asks for a plan, but no line starts with "Step 1:".']
      : []),
    ...(assignment.needs_stances && !has_stance && unresolved.length === 0
      ? [
          'No statement has a stance, such as [supports R1] or [contradicts R1].',
        ]
      : []),
  ];
}
