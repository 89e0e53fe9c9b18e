import { Stance, type Claim } from '@inquest/contracts';
import { present } from '@inquest/prelude';
import {
  showReference,
  type Reference,
  type ReferenceReader,
} from '@inquest/rules/evidence';

/** What an author says in one sentence or a few, up to and with the lines that show it. */
export interface Statement {
  /** As the reader sees it, with each `path:line` in its place. */
  wording: string;
  /** Without the references that only stand in brackets. */
  text: string;
  references: Reference[];
  /** From `[R1]`, or `[supports R1]` in a challenge. */
  requirement_ids?: string[];
  stance?: Claim['stance'];
}

// While a line is divided, these stand for its references and its code. They are for private use, and no text keeps them.
const [REFERENCE, CODE] = ['\uE000', '\uE001'];
const HELD = /([\uE000\uE001])(\d+)\1/g;
const ONE = String.raw`\uE000\d+\uE000`;
const BRACKETS = new RegExp(
  String.raw`(?: ?[[(]${ONE}(?:[,;]? ?${ONE})*[\])])+`,
  'g',
);
/** In "It is set in [a.py:1]" the place is a part of the sentence. */
const IN_THE_SENTENCE = new RegExp(
  String.raw`(?<=\b(?:in|at|[Ss]ee))${BRACKETS.source}`,
  'g',
);
const AFTER_THE_STOP = new RegExp(
  String.raw`(?<!\.)\.(${BRACKETS.source})\.?$`,
);
const TAG =
  /\s?\[(?=[Rscn])(supports|contradicts|neutral)?:? ?(R\d+(?:, ?R\d+)*)?\]/g;
export const LABEL = / ?\[(C\d+(?:, ?C\d+)*)\]/g;
export const labelsIn = (text: string): string[] =>
  [...text.matchAll(LABEL)].flatMap(([, ids = '']) => ids.split(/, ?/));
/** A bracket after the full stop still belongs to its sentence. */
const SENTENCE_END =
  /(?<=(?<!\b(?:e\.g|i\.e|vs|etc))[.!?]["'”)*_]{0,3}(?: ?[[(][^\s\])]{1,30}(?: [^\s\])]{1,30}){0,8}[\])]){0,4})\s+(?![\p{Ll}\s]|[[(](?:\uE000|R\d|supports|contradicts|neutral))|(?<=。)(?![[(\s]|$)/u;

/** Divides one line's text. A sentence that cites nothing goes with the next one that does. */
export function statementsIn(
  line: string,
  reader: ReferenceReader,
  is_indivisible: boolean,
): Statement[] {
  const references: Reference[] = [];
  const code: string[] = [];
  const held = reader
    .replace(
      line.replace(/[\uE000\uE001]/g, ''),
      (reference) =>
        `${REFERENCE}${references.push(reference) - 1}${REFERENCE}`,
    )
    .replace(
      /(?<!`)(`+)(?!`).+?(?<!`)\1(?!`)/g,
      (span) => `${CODE}${code.push(span) - 1}${CODE}`,
    )
    .replace(LABEL, '');
  const referenceAt = (index: string) =>
    present(references[Number(index)], 'a reference');
  const restore = (text: string) =>
    text
      .replace(HELD, (_, kind, index: string) =>
        kind === CODE
          ? (code[Number(index)] ?? '')
          : showReference(referenceAt(index)),
      )
      .trim();

  const passages: string[] = [];
  for (const sentence of is_indivisible ? [held] : held.split(SENTENCE_END)) {
    const isOpen = passages.at(-1)?.includes(REFERENCE) === false;
    passages.push(isOpen ? `${passages.pop()} ${sentence}` : sentence);
  }
  return passages.map((passage) => {
    const tags = [...passage.matchAll(TAG)];
    const plain = passage
      .replace(TAG, '')
      .replace(IN_THE_SENTENCE, (group) => ` ${group.match(HELD)?.join(', ')}`)
      .replace(AFTER_THE_STOP, '$1.');
    const ids = tags.flatMap(([, , named]) => named?.match(/R\d+/g) ?? []);
    return {
      wording: restore(
        plain.replace(
          BRACKETS,
          (group) => ` (${group.match(HELD)?.join(', ')})`,
        ),
      ),
      text: restore(plain.replace(BRACKETS, '')),
      references: [...plain.matchAll(HELD)].flatMap(([, kind, index = '']) =>
        kind === REFERENCE ? referenceAt(index) : [],
      ),
      requirement_ids: ids.length > 0 ? [...new Set(ids)] : undefined,
      stance: Stance.safeParse(tags.findLast(([, stance]) => stance)?.[1]).data,
    };
  });
}
