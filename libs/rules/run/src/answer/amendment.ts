import type { Candidate } from '@inquest/contracts';
import type { Reading } from '@inquest/rules/attempt';
import { changesIn, codeOpening, type Change } from './changes';
import { draftOf, spanOf } from './draft';
import { LINE_START } from './read-answer';
import { isRemark } from './remarks';
import { isStep, termsIn } from './steps';

const DELETION = /^\(?(?:delete|remove)d?\)?\.?$/i;
const HAS_TAG = /\[(?:\w+ )?R\d/;

/**
 * The candidate's draft with the author's changes: `C3: …` replaces a claim, `C3: delete` removes
 * it, and `After C3: …` adds a line. Remarks such as `Open:` are added.
 */
export function amended(candidate: Candidate, reply: string): Reading<string> {
  const changes = changesIn(reply);
  if (changes.length === 0)
    return { fault: 'Start each change with "C3:" or "After C3:".' };
  const others = changes.filter(({ is_addition }) => !is_addition);
  const isStepDeletion = ({ id, text }: Change) =>
    DELETION.test(text) &&
    candidate.steps.some(({ claim_ids }) => claim_ids[0] === id);
  let draft = draftOf(candidate);
  const changed = new Set<string>();
  // Each may name a claim that a later one removes.
  for (const change of [
    ...changes.filter(({ is_addition }) => is_addition).reverse(),
    ...others.filter((each) => !isStepDeletion(each)),
    ...others.filter(isStepDeletion),
  ]) {
    const { id, is_addition } = change;
    const span = spanOf(draft, id);
    if (!span || changed.has(id))
      return { fault: `There is no claim ${id}, or it is changed twice.` };
    if (!is_addition) changed.add(id);
    draft = (is_addition ? added : replaced)(draft, span, change);
  }
  return { value: [draft, ...reply.split('\n').filter(isRemark)].join('\n') };
}

type Span = NonNullable<ReturnType<typeof spanOf>>;

const endOfLine = (draft: string, at: number) => `${draft}\n`.indexOf('\n', at);

/** Where the next step or remark begins, after the line that `at` is in. */
function endOfStep(draft: string, at: number): number {
  const lines = draft.slice(endOfLine(draft, at)).split(/(?=\n)/);
  const next = lines.findIndex((line) => isStep(line) || isRemark(line));
  return draft.length - (next < 0 ? 0 : lines.slice(next).join('').length);
}

const inserted = (draft: string, at: number, text: string) =>
  draft.slice(0, at) + text + draft.slice(at);

/** A line of the same kind as the one before it: a further bullet, row, step or paragraph. */
function added(
  draft: string,
  { line_start, to }: Span,
  { text, more }: Change,
): string {
  if (isStep(text))
    return inserted(draft, endOfStep(draft, to), `\n${text}${more}`);
  const start = LINE_START.exec(draft.slice(line_start, to))?.[0] ?? '';
  const lead = text.startsWith('|') ? '\n' : start ? `\n${start}` : '\n\n';
  return inserted(
    draft,
    endOfLine(draft, to),
    lead + text.replace(LINE_START, '') + more,
  );
}

function replaced(
  draft: string,
  { from, to, line_start }: Span,
  { text, more }: Change,
): string {
  const old = draft.slice(from, to);
  const end = endOfLine(draft, to);
  if (DELETION.test(text)) {
    if (isStep(old))
      return draft.slice(0, line_start) + draft.slice(endOfStep(draft, to));
    const isWholeLine =
      !draft.slice(line_start, from).includes('[C') &&
      /^[\s|]*$/.test(draft.slice(to, end));
    return isWholeLine
      ? draft.slice(0, line_start) +
          draft.slice(end + codeOpening(draft.slice(end)).length + 1)
      : draft.slice(0, from) + draft.slice(to).replace(/^ /, '');
  }
  const step = isStep(text) ? '' : (/^Step \d+: /.exec(old)?.[0] ?? '');
  const tag = HAS_TAG.test(text)
    ? ''
    : (/ \[[^[\]]*\](?= \[C\d+\]$)/.exec(old)?.[0] ?? '');
  const wording = old.startsWith('|')
    ? text.replace(/\s*\|\s*$/, '')
    : text.replace(/^[-*] /, '');
  const terms =
    isStep(old) && !termsIn(text + more)
      ? termsIn(old).replace(/(?: \[[^[\]]*\])? \[C\d+\]$/, '')
      : '';
  const rest = draft.slice(end);
  const outdated = codeOpening(more) && codeOpening(rest);
  // The id stays, since it marks where the next claim on the line begins.
  const label = old.slice(old.lastIndexOf('['));
  return `${draft.slice(0, from)}${step}${wording}${terms}${tag} ${label}${draft.slice(to, end)}${more}${rest.slice(outdated.length)}`;
}
