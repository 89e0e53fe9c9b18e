import type { Note } from '@inquest/contracts';
import { splitTerms } from '@inquest/ranking';
import { stillMatch } from './notes';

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
