import type { Artifact } from '@inquest/contracts';
import { sum } from '@inquest/prelude';
import { definedName, isCode, splitTerms } from '@inquest/ranking';
import type { QuestionTerm } from './question-terms';

const MIN_LINES = 3;
const MAX_LINES = 8;
const MAX_CHARACTERS = 800;

export interface Excerpt {
  quote: string;
  start_line: number;
  end_line: number;
  terms: QuestionTerm[];
}

interface Line {
  text: string;
  terms: QuestionTerm[];
  is_title: boolean;
}

/** The few whole lines that hold most of the question and read best on their own. */
export function bestLines(
  artifact: Artifact,
  terms: QuestionTerm[],
): Excerpt | undefined {
  const lines = artifact.text.split('\n').map((text): Line => {
    const held = new Set(splitTerms(text));
    return {
      text,
      terms: terms.filter(({ term }) => held.has(term)),
      is_title: isCode(artifact.path)
        ? definedName(text) !== undefined
        : /^#{1,6} /.test(text),
    };
  });
  let best: { start: number; end: number; score: number } | undefined;
  for (let start = 0; start < lines.length; start++) {
    if (!hasWords(lines[start])) continue;
    const last = Math.min(start + MAX_LINES, lines.length);
    for (let end = start + 1; end <= last; end++) {
      const is_long = textOf(lines.slice(start, end)).length > MAX_CHARACTERS;
      // A log's record may be one long line, and then it is all that there is to quote.
      if (
        is_long &&
        (end > start + 1 || artifact.end_line > artifact.start_line)
      )
        break;
      if (isBlank(lines[end - 1])) continue;
      const score = scoreOf(lines, start, end);
      if (!best || score > best.score) best = { start, end, score };
    }
  }
  if (!best) return undefined;
  const chosen = lines.slice(best.start, best.end);

  return {
    quote: textOf(chosen),
    start_line: artifact.start_line + best.start,
    end_line: artifact.start_line + best.end - 1,
    terms: terms.filter((term) => chosen.some((l) => l.terms.includes(term))),
  };
}

function scoreOf(lines: Line[], start: number, end: number): number {
  const window = lines.slice(start, end);
  const [first, last] = [window[0], window.at(-1)];
  const mentions = window.flatMap(({ text, terms }) =>
    IMPORT.test(text) ? [] : terms,
  );
  // Each term counts once in full; repeats add little, and a matching title adds much.
  const relevance =
    0.01 +
    weightOf([...new Set(mentions)]) +
    0.15 * weightOf(mentions) +
    (first?.is_title ? 0.6 * weightOf(first.terms) : 0);
  const leaves_block = window.some(
    (line) => !isBlank(line) && indentOf(line) < indentOf(first),
  );
  const starts_cleanly =
    !leaves_block && (first?.is_title || isBlank(lines[start - 1]));
  const ends_cleanly =
    isBlank(lines[end]) || /[.;]$/.test(last?.text.trimEnd() ?? '');
  const dangles = last?.is_title || /[:,([{]\s*$/.test(last?.text ?? '');
  const strays = window.slice(2).some(({ is_title }) => is_title);
  return (
    relevance *
    (window.length < MIN_LINES ? 0.1 : 1 + 0.01 * window.length) *
    (starts_cleanly ? 1 : 0.7) *
    (ends_cleanly ? 1 : 0.85) *
    (dangles ? 0.8 : 1) *
    (strays ? 0.7 : 1)
  );
}

const IMPORT = /^\s*(import\s|from\s+\S+\s+import\s|#include\b|use\s+\S+;)/;

const weightOf = (terms: QuestionTerm[]) => sum(terms, ({ weight }) => weight);
const textOf = (lines: Line[]) => lines.map(({ text }) => text).join('\n');
const indentOf = (line: Line | undefined) => line?.text.search(/\S/) ?? 0;
const isBlank = (line: Line | undefined) => !line?.text.trim();
const hasWords = (line: Line | undefined) =>
  /[\p{L}\p{N}]|\/\*\*/u.test(line?.text ?? '');
