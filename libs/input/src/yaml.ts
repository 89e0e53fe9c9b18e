import { LineCounter, parseDocument } from 'yaml';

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
    const { line } = lineCounter.linePos(error.pos[0]);
    const kind = error.code.toLowerCase().replaceAll('_', ' ');
    return { problem: `line ${line} is not valid YAML or JSON (${kind})` };
  }
  try {
    return { value: document.toJS() };
  } catch {
    return { problem: 'an alias has no anchor, or is used too often' };
  }
}
