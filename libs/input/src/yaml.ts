import { LineCounter, parseDocument, type ErrorCode } from 'yaml';

const QUOTE_IT = 'put a value that has ": " or starts with a sign in quotes';

/** The parser's own messages may quote the file, which may hold a key. */
const CAUSES: Partial<Record<ErrorCode, string>> = {
  TAB_AS_INDENT: 'indent with spaces, not tabs',
  BAD_INDENT: 'the indentation does not line up, or a bracket is not closed',
  DUPLICATE_KEY: 'this key is there twice',
  MISSING_CHAR: 'a closing quote, a comma, a colon or a dash is missing',
  BAD_DQ_ESCAPE: 'in double quotes, write a backslash as \\\\',
  BAD_SCALAR_START: QUOTE_IT,
  BLOCK_AS_IMPLICIT_KEY: `check the indentation, and ${QUOTE_IT}`,
  MULTILINE_IMPLICIT_KEY: 'a key needs a colon and a space after it',
  MULTIPLE_DOCS: 'a second document starts; remove the ---',
};

/** An operator's file, or what is wrong with it in words that quote none of it. */
export function readYaml(
  typed: string,
  schema: 'failsafe' | 'core' = 'failsafe',
): { value: unknown } | { problem: string } {
  if (!typed.trim()) return { problem: 'the file is empty' };
  // Text pasted from a web page is often indented with no-break spaces.
  const text = typed.replaceAll('\u00a0', ' ');
  const lineCounter = new LineCounter();
  // With every value as text, a model named 3.10 is not the number 3.1, and a long id keeps its digits.
  const document = parseDocument(text, {
    schema,
    merge: true,
    prettyErrors: false,
    lineCounter,
  });
  const [error] = document.errors;
  if (error) {
    const { line, col } = lineCounter.linePos(error.pos[0]);
    const why =
      CAUSES[error.code] ?? error.code.toLowerCase().replaceAll('_', ' ');
    return {
      problem: `line ${line} is not valid YAML or JSON (column ${col}: ${why})`,
    };
  }
  try {
    return { value: document.toJS() };
  } catch {
    return { problem: 'an alias has no anchor, or is used too often' };
  }
}
