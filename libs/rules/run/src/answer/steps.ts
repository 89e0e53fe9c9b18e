import type { Claim, Step } from '@inquest/contracts';
import { present } from '@inquest/prelude';
import { citationsOf, type ReferenceReader } from '@inquest/rules/evidence';
import type { ClaimList } from './claims';
import { labelsIn, statementsIn } from './statements';

const STEP = /^[\s>*#-]*Step (\d+)\**[:.]\**\s*/i;
/** Not the end of a word such as Retry-After, and not inside code. */
const TERM =
  /[\s|*-]{0,8}(?<!\w-)\b(Done when|Risk|After)\**:\**\s*(?=[^`]*(?:`[^`]*`[^`]*)*$)/;
export const NOT_STATED = 'Not stated.';

/** What a step's first line says. */
type StepLine = Omit<Step, 'details' | 'files' | 'claim_ids'>;

export const isStep = (line: string): boolean => STEP.test(line);

/** As its author numbered it. */
export const stepNumber = (line: string): number | undefined =>
  isStep(line) ? Number(STEP.exec(line)?.[1]) : undefined;

/** A step's line from its first term on. */
export function termsIn(line: string): string {
  const at = line.search(TERM);
  return at < 0 ? '' : line.slice(at);
}

/** A step's action and terms are one claim, so that the critic rules on it and its author can amend it. */
export function readStep(
  line: string,
  earlier_lines: string[],
  claims: ClaimList,
  reader: ReferenceReader,
): StepLine {
  const [statement] = statementsIn(withoutNumber(line), reader, true);
  const whole = present(statement, "the step's text");
  const [action = '', ...terms] = whole.wording.split(TERM);
  const term = (name: string) =>
    terms
      .filter((_, index) => terms[index - 1] === name)
      .map((text) => text.trim())
      .join(' ');
  claims.add(whole);
  // An amendment may have added or removed a step, so a number is not a position.
  const after = (term('After').match(/\d+/g) ?? []).map(
    (number) => earlier_lines.map(stepNumber).lastIndexOf(Number(number)) + 1,
  );
  return {
    id: `S${earlier_lines.length + 1}`,
    action,
    depends_on: [...new Set(after)]
      .filter(Boolean)
      .map((position) => `S${position}`),
    done_when: term('Done when') || NOT_STATED,
    risk: term('Risk') || NOT_STATED,
  };
}

/** In `**Step 1: Do it**` the emphasis closes after the action. */
function withoutNumber(line: string): string {
  const [number = ''] = STEP.exec(line) ?? [];
  const rest = line.slice(number.length);
  return number.split('**').length === 2 ? rest.replace('**', '') : rest;
}

const filesOf = (claims: Claim[]) => [
  ...new Set(
    citationsOf({ claims })
      .filter(({ kind }) => kind === 'file')
      .map(({ path }) => path),
  ),
];

/** The step with the text that stands under it. `claims` are those of both. */
export const withDetails = (
  step: StepLine,
  details: string,
  claims: Claim[],
): Step => ({
  ...step,
  ...(details && { details }),
  files: filesOf(claims),
  claim_ids: claims.map(({ id }) => id),
});

/** The claims of a step that do not stand in its details. */
export function leadingClaimIds({ claim_ids, details = '' }: Step): string[] {
  const below = labelsIn(details);
  return claim_ids.filter((id) => !below.includes(id));
}

export const stepLine = ({
  id,
  action,
  done_when,
  risk,
  depends_on,
}: Step): string =>
  [
    `Step ${id.replace(/^S/, '')}: ${action}`,
    ...(done_when === NOT_STATED ? [] : [`Done when: ${done_when}`]),
    ...(risk === NOT_STATED ? [] : [`Risk: ${risk}`]),
    ...(depends_on.length > 0
      ? [`After: ${depends_on.join(', ').replaceAll('S', '')}`]
      : []),
  ].join(' ');
