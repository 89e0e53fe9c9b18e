import { checked } from '../search/ripgrep';
import type { NamedText } from '../sources/named-text';
import type { Sources } from '../sources/sources';
import { membersOf, type Definition } from './definition';
import { definitionsIn } from './definitions';

const MAX_MENTIONS = 2000;

export interface FoundSymbol {
  text: NamedText;
  definition: Definition;
  members: Definition[];
}

/** A `#` divides the parts of what is sought, so it is no part of a private member's name. */
const dotted = ({ name }: Definition) => `.${name.replaceAll('#', '')}`;

/** The definitions of `send`, `Client.send`, `Client::send` or `client.Client.send()` in a file or under a folder. */
export async function findSymbol(
  sources: Sources,
  path: string,
  written: string,
): Promise<FoundSymbol[]> {
  const parts = written
    .replace(/\(\)$/, '')
    .split(/::|[.#]/)
    .map((part) => part.trim().replace(/^\(?\*?(\w+)\)?$/, '$1'))
    .filter(Boolean);
  const pattern = [
    '--fixed-strings',
    '--word-regexp',
    '--regexp',
    checked(parts.at(-1) ?? written),
  ];
  const mentions = await Promise.all(
    sources
      .codeWithin(path)
      .map((source) => source.search({ path }, pattern, MAX_MENTIONS)),
  );
  const items = mentions.flatMap((each) => each.items);
  const sought = `.${parts.join('.')}`;
  const found: FoundSymbol[] = [];
  for (const text of new Set(items.map(({ within }) => within))) {
    const definitions = await definitionsIn(text);
    const module = text.path.replace(/\.\w+$/, '').replaceAll('/', '.');
    for (const definition of definitions)
      if (`.${module}${dotted(definition)}`.endsWith(sought))
        found.push({
          text,
          definition,
          members: membersOf(definitions, definition),
        });
  }
  const exact = found.filter(({ definition }) => dotted(definition) === sought);
  return exact.length > 0 ? exact : found;
}
