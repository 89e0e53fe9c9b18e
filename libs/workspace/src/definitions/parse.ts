import { present } from '@inquest/prelude';
import type * as TreeSitter from '@vscode/tree-sitter-wasm';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import type { Definition } from './definition';
import type { Grammar } from './languages';

/** Parsing holds the thread. Past this, the file is outlined as one with no grammar is. */
const TIME_LIMIT_MS = 500;

const load = createRequire(import.meta.url);
let runtime: Promise<typeof TreeSitter> | undefined;
const parsers = new Map<string, Promise<TreeSitter.Parser>>();

async function startRuntime(): Promise<typeof TreeSitter> {
  const library = load('@vscode/tree-sitter-wasm') as typeof TreeSitter;
  await library.Parser.init();
  return library;
}

async function newParser(grammar: string): Promise<TreeSitter.Parser> {
  const { Language, Parser } = await (runtime ??= startRuntime());
  const language = await Language.load(
    readFileSync(
      load.resolve(`@vscode/tree-sitter-wasm/wasm/tree-sitter-${grammar}.wasm`),
    ),
  );
  return new Parser().setLanguage(language);
}

/** The names that the text defines, outer ones first, by its grammar. */
export async function parseNames(
  grammar: Grammar,
  text: string,
): Promise<Definition[] | undefined> {
  if (!parsers.has(grammar.name))
    parsers.set(grammar.name, newParser(grammar.name));
  const parser = await present(parsers.get(grammar.name), 'the parser');
  const deadline = performance.now() + TIME_LIMIT_MS;
  parser.reset();
  const tree = parser.parse(text, null, {
    progressCallback: () => performance.now() > deadline,
  });
  try {
    return tree?.rootNode.descendantsOfType(grammar.types).flatMap((node) => {
      const name =
        node &&
        (grammar.nameOf
          ? grammar.nameOf(node)
          : node.childForFieldName('name')?.text);
      if (!node || !name) return [];
      const name_line =
        (node.childForFieldName('name') ?? node).startPosition.row + 1;
      return {
        name,
        name_line,
        start_line: node.startPosition.row + 1,
        end_line: node.endPosition.row + 1,
      };
    });
  } finally {
    tree?.delete();
  }
}
