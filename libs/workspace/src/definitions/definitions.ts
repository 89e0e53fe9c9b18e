import { isCode } from '@inquest/ranking';
import { covers, textOf } from '@inquest/rules/evidence';
import { LRUCache } from 'lru-cache';
import { digestOf, type NamedText } from '../sources/named-text';
import type { Definition } from './definition';
import { guessNames } from './guess';
import { GRAMMARS } from './languages';
import { parseNames } from './parse';

/** Comments and annotations belong to the definition below them. */
const PREAMBLE = /^\s*(?:\/\/|\/?\*|#|@)/;

const known = new LRUCache<string, Definition[]>({
  maxSize: 200_000,
  sizeCalculation: ({ length }) => length + 1,
});

/** What a text defines, in order, outer ones first. Outlines, symbols, passages and hits all ask here. */
export async function definitionsIn(text: NamedText): Promise<Definition[]> {
  const { path, lines } = text;
  if (text.definitions) return text.definitions;
  if (lines.length < text.line_count) return [];
  const key = `${path} ${digestOf(text)}`;
  const cached = known.get(key);
  if (cached) return cached;
  const grammar = GRAMMARS.find(({ extensions }) => extensions.test(path));
  const parsed = grammar && (await parseNames(grammar, textOf(lines)));
  const definitions = qualified(parsed ?? guessNames(path, lines)).map(
    (definition) =>
      isCode(path) ? withPreamble(definition, lines) : definition,
  );
  known.set(key, definitions);
  return definitions;
}

function qualified(definitions: Definition[]): Definition[] {
  let open: Definition[] = [];
  return definitions.map((definition) => {
    open = open.filter(
      (outer) => covers(outer, definition) && outer.end_line > outer.start_line,
    );
    const outer = open.at(-1);
    const named = outer
      ? { ...definition, name: `${outer.name}.${definition.name}` }
      : definition;
    open.push(named);
    return named;
  });
}

function withPreamble(definition: Definition, lines: string[]): Definition {
  let { start_line } = definition;
  while (PREAMBLE.test(lines[start_line - 2] ?? '')) start_line--;
  return { ...definition, start_line };
}
