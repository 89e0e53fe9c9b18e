import { isRemark } from './remarks';
import { isStep } from './steps';

const CHANGE = /^[\s*-]*(After )?\[?(C\d+)\]?\**:\**[ \t]*(.*)$/i;
const OPENING_CODE = /^\n\s*(`{3,}|~{3,}).*\n[^]*?\n[ \t]*\1[ \t]*(?=\n|$)/;

/** One change that an author sends. */
export interface Change {
  id: string;
  is_addition: boolean;
  text: string;
  /** The lines under it, each after a line break. */
  more: string;
}

/** The code block that these lines open with, if they do. */
export const codeOpening = (lines: string): string =>
  OPENING_CODE.exec(lines)?.[0] ?? '';

export function changesIn(reply: string): Change[] {
  const changes: Change[] = [];
  for (const line of reply.split('\n').filter((each) => !isRemark(each))) {
    const [, after, id, text = ''] = CHANGE.exec(line) ?? [];
    const last = changes.at(-1);
    if (id)
      changes.push({
        id: id.toUpperCase(),
        is_addition: !!after,
        text,
        more: '',
      });
    else if (last) last.more += `\n${line}`;
  }
  return changes.map(withoutChatter);
}

/** A step or a lead-in goes on over further lines. Any other change brings only its code. */
function withoutChatter(change: Change): Change {
  const { text, more } = change;
  const goesOn = isStep(text) || text.endsWith(':');
  return { ...change, more: goesOn ? more.trimEnd() : codeOpening(more) };
}
