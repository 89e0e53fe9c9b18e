import type { Note } from '@inquest/contracts';
import { splitTerms } from '../retrieval/terms';
import { section } from '../run/tasks/sections';
import { fenced } from '../text/markdown';
import { lineRange } from '../text/wording';
import { stillMatch } from './notes';
import hints from './prompts/hints.md';

const MAX_HINTS = 5;
const MAX_TERMS = 100;
const READ_CHARACTERS = 8000;

export const recallTerms = (text: string): string[] =>
  [...new Set(splitTerms(text.slice(0, READ_CHARACTERS)))].slice(0, MAX_TERMS);

/** A note is found by what it says, by where it points, and by the question that led to it. */
export const noteTerms = (
  { text, sources }: Note,
  question: string,
): string[] =>
  recallTerms([text, ...sources.map(({ path }) => path), question].join(' '));

/** Takes notes best first, with their sources as they now stand. */
export const chooseHints = (notes: Note[]): Note[] =>
  notes
    .filter(({ sources }) => stillMatch(sources))
    .filter(
      (note, index, all) =>
        all.findIndex(({ text }) => text === note.text) === index,
    )
    .slice(0, MAX_HINTS);

export function hintSections(notes: Note[] = []): string[] {
  if (notes.length === 0) return [];
  const lines = notes.map(({ text, sources }) =>
    JSON.stringify({ text, sources: sources.map(lineRange) }),
  );
  return [
    section(
      'Notes from earlier runs',
      hints.trim(),
      fenced(lines.join('\n'), 'json'),
    ),
  ];
}
