import { dedent } from '@inquest/rules/evidence';
import { mapProse } from '@inquest/text';
import { stepNumber } from './steps';

/** A stretch of a draft: a step with all that stands under it, or prose outside the steps. */
export interface Section {
  /** The step's first line, followed by its "Risk:", "Done when:" and "After:". */
  step?: string;
  text: string;
}

/** For private use: where a section begins. */
const CUT = '\uE003';
const MAX_TERM_CHARACTERS = 2000;

/** A lead-in stays with its list, and "After:" counts only before the numbers of steps. */
const TERM_LINES = [
  /^[\s*-]{0,8}Done when\**:(?!.*:\**$).*[^\s*]/,
  /^[\s*-]{0,8}Risk\**:(?!.*:\**$).*[^\s*]/,
  /^[\s*-]{0,8}After\**:(?:[Ss]teps?|and|[Nn]one|[Nn]othing|[S\d\s,.*–—-])*$/,
];

/** A step runs to the next one, or to a heading of the first two levels. */
export function sectionsOf(draft: string): Section[] {
  let last = 0;
  const marked = mapProse(draft.replaceAll(CUT, ''), (line) => {
    const number = stepNumber(line);
    // A bullet that names an earlier step only speaks of it.
    const isStep =
      number !== undefined && (number > last || !/^\s*[-*] /.test(line));
    if (isStep) last = number;
    return isStep || (last > 0 && /^##? /.test(line)) ? CUT + line : line;
  });
  return marked.split(CUT).map((text) => {
    const [first = '', ...rest] = text.split('\n');
    return stepNumber(first) === undefined
      ? { text }
      : withTerms(first, rest.join('\n'));
  });
}

/** Moves the last line of each term up to the step's own. */
function withTerms(first: string, body: string): Section {
  const last = new Map<RegExp, string>();
  mapProse(body, (line) => {
    const term = TERM_LINES.find((each) => each.test(line));
    if (term && line.length <= MAX_TERM_CHARACTERS) last.set(term, line);
    return line;
  });
  const terms = [...last.values()];
  const rest = mapProse(body, (line) => (terms.includes(line) ? '' : line));
  return {
    step: [first, ...terms.map((line) => line.trim())].join(' '),
    text: dedent(rest.split('\n')).join('\n'),
  };
}
