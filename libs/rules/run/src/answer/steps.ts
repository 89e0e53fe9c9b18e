import type { Claim, Step } from '@inquest/contracts';
import { present } from '@inquest/prelude';
import { citationsOf, type ReferenceReader } from '@inquest/rules/evidence';
import { mapProse } from '@inquest/text';
import type { ClaimList } from './claims';
import { labelsIn, statementsIn } from './statements';

const STEP = /^[\s>*#-]*Step (\d+)\**[:.]\**\s*/i;
/** Not the end of a word such as Retry-After, and not inside code. */
const TERM =
  /[\s|*-]{0,8}(?<!\w-)\b(Done when|Risk|After)\**:\**\s*(?=[^`]*(?:`[^`]*`[^`]*)*$)/;
export const NOT_STATED = 'Not stated.';

export const isStep = (line: string): boolean => STEP.test(line);

const isTerm = (line: string) =>
  line.search(TERM) === 0 && line.replace(TERM, '') !== '';

/** Moves each "Risk:", "Done when:" and "After:" up to the first line of its step. */
export function withTermsGathered(draft: string): string {
  const terms: string[][] = [];
  const rest = mapProse(draft, (line) => {
    if (isStep(line)) terms.push([]);
    return isTerm(line) && terms.at(-1)?.push(line.trim()) ? '' : line;
  });
  return mapProse(rest, (line) =>
    isStep(line) ? [line, ...(terms.shift() ?? [])].join(' ') : line,
  );
}

/** A step's action and terms are one claim, so that the critic rules on it and its author can amend it. */
export function readStep(
  line: string,
  earlier: Step[],
  claims: ClaimList,
  reader: ReferenceReader,
): Step {
  const [statement] = statementsIn(withoutNumber(line), reader, true);
  const whole = present(statement, "the step's text");
  const [action = '', ...terms] = whole.wording.split(TERM);
  const term = (name: string) =>
    terms.includes(name) ? terms[terms.indexOf(name) + 1]?.trim() : undefined;
  const claim = claims.add(whole);
  const after: string[] = term('After')?.match(/\d+/g) ?? [];
  return {
    id: `S${earlier.length + 1}`,
    action,
    files: filesOf([claim]),
    depends_on: earlier
      .map(({ id }) => id)
      .filter((id) => after.includes(id.slice(1))),
    done_when: term('Done when') || NOT_STATED,
    risk: term('Risk') || NOT_STATED,
    claim_ids: [claim.id],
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

/** The step with the labelled text that stands under it. */
export function withDetails(step: Step, details: string, all: Claim[]): Step {
  if (!details) return step;
  const claim_ids = [...step.claim_ids, ...labelsIn(details)];
  const files = filesOf(all.filter(({ id }) => claim_ids.includes(id)));
  return { ...step, details, files, claim_ids };
}

/** The claims of a step that do not stand in its details. */
export const leadingClaimIds = ({ claim_ids, details = '' }: Step): string[] =>
  claim_ids.filter((id) => !labelsIn(details).includes(id));

export const stepLine = ({
  id,
  action,
  done_when,
  risk,
  depends_on,
}: Step): string =>
  [
    `Step ${id.replace(/^S/, '')}: ${action}`,
    `Done when: ${done_when}`,
    `Risk: ${risk}`,
    ...(depends_on.length > 0
      ? [`After: ${depends_on.join(', ').replaceAll('S', '')}`]
      : []),
  ].join(' ');
