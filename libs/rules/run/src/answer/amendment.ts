import type { Candidate } from '@inquest/contracts';
import type { Reading } from '@inquest/rules/attempt';
import { draftOf, spanOf } from './draft';
import { LINE_START } from './read-answer';
import { isRemark } from './remarks';
import { isStep } from './steps';

const CHANGE = /^[\s*-]*(After )?\[?(C\d+)\]?\**:\**[ \t]*(.*)$/i;
const DELETION = /^\(?(?:delete|remove)d?\)?\.?$/i;
const HAS_TAG = /\[(?:\w+ )?R\d/;

/**
 * The candidate's draft with the author's changes: `C3: …` replaces a claim, `C3: delete` removes
 * it, and `After C3: …` adds a line. Remarks such as `Open:` are added. With no change, the reply is a whole draft.
 */
export function amended(candidate: Candidate, reply: string): Reading<string> {
  const lines = reply.split('\n');
  const changes = lines.map((line) => CHANGE.exec(line));
  if (changes.every((change) => !change)) return { value: reply };
  let draft = draftOf(candidate);
  const changed = new Set<string>();
  // Additions first: their place may be a claim that is then replaced.
  const additions = changes.filter((change) => change?.[1]).reverse();
  for (const change of [
    ...additions,
    ...changes.filter((each) => !each?.[1]),
  ]) {
    if (!change) continue;
    const [, after, written = '', text = ''] = change;
    const id = written.toUpperCase();
    const span = spanOf(draft, id);
    if (!span || changed.has(id))
      return { fault: `There is no claim ${id}, or it is changed twice.` };
    if (!after) changed.add(id);
    draft = after ? added(draft, span, text) : replaced(draft, span, text);
  }
  return { value: [draft, ...lines.filter(isRemark)].join('\n') };
}

type Span = NonNullable<ReturnType<typeof spanOf>>;

const endOfLine = (draft: string, at: number) => `${draft}\n`.indexOf('\n', at);

/** A line of the same kind as the one before it: a further bullet, row, step or paragraph. */
function added(draft: string, { line_start, to }: Span, text: string): string {
  const start = LINE_START.exec(draft.slice(line_start, to))?.[0] ?? '';
  const lead = text.startsWith('|') ? '\n' : start ? `\n${start}` : '\n\n';
  const end = endOfLine(draft, to);
  return `${draft.slice(0, end)}${lead}${text.replace(LINE_START, '')}${draft.slice(end)}`;
}

function replaced(
  draft: string,
  { from, to, line_start }: Span,
  text: string,
): string {
  const old = draft.slice(from, to);
  const end = endOfLine(draft, to);
  if (DELETION.test(text)) {
    const isWholeLine =
      !draft.slice(line_start, from).includes('[C') &&
      /^[\s|]*$/.test(draft.slice(to, end));
    return isWholeLine
      ? draft.slice(0, line_start) + draft.slice(end + 1)
      : draft.slice(0, from) + draft.slice(to).replace(/^ /, '');
  }
  const step = isStep(text) ? '' : (/^Step \d+: /.exec(old)?.[0] ?? '');
  const tag = HAS_TAG.test(text)
    ? ''
    : (/ \[[^[\]]*\](?= \[C\d+\]$)/.exec(old)?.[0] ?? '');
  const wording = old.startsWith('|')
    ? text.replace(/\s*\|\s*$/, '')
    : text.replace(/^[-*] /, '');
  // The id stays, since it marks where the next claim on the line begins.
  const label = old.slice(old.lastIndexOf('['));
  return `${draft.slice(0, from)}${step}${wording}${tag} ${label}${draft.slice(to)}`;
}
