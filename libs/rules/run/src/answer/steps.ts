import type { Step } from '@inquest/contracts';
import { present } from '@inquest/prelude';
import type { ReferenceReader } from '@inquest/rules/evidence';
import type { ClaimList } from './claims';
import { statementsIn } from './statements';

const STEP = /^[\s>*#-]*Step (\d+)\**[:.]\**\s*/i;
/** Not the end of a word such as Retry-After, and not inside code. */
const DETAIL =
  /[\s|*-]{0,8}(?<!\w-)\b(Done when|Risk|After)\**:\**\s*(?=[^`]*(?:`[^`]*`[^`]*)*$)/;
const NOT_STATED = 'Not stated.';

export const isStep = (line: string): boolean => STEP.test(line);

export const isStepDetail = (line: string): boolean =>
  line.search(DETAIL) === 0;

/** A step is one claim, so that the critic rules on it and its author can amend it. */
export function readStep(
  line: string,
  earlier: Step[],
  claims: ClaimList,
  reader: ReferenceReader,
): Step {
  const [statement] = statementsIn(line.replace(STEP, ''), reader, true);
  const whole = present(statement, "the step's text");
  const [action = '', ...details] = whole.wording.split(DETAIL);
  const detail = (name: string) =>
    details.includes(name)
      ? details[details.indexOf(name) + 1]?.trim()
      : undefined;
  const claim = claims.add(whole);
  const after: string[] = detail('After')?.match(/\d+/g) ?? [];
  return {
    id: `S${earlier.length + 1}`,
    action,
    files: [
      ...new Set(
        claim.citations
          .filter(({ kind }) => kind === 'file')
          .map(({ path }) => path),
      ),
    ],
    depends_on: earlier
      .map(({ id }) => id)
      .filter((id) => after.includes(id.slice(1))),
    done_when: detail('Done when') || NOT_STATED,
    risk: detail('Risk') || NOT_STATED,
    claim_ids: [claim.id],
  };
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
    `Done when: ${done_when}`,
    `Risk: ${risk}`,
    ...(depends_on.length > 0
      ? [`After: ${depends_on.join(', ').replaceAll('S', '')}`]
      : []),
  ].join(' ');
