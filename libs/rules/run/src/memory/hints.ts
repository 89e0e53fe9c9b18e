import type { Note } from '@inquest/contracts';
import { fenced, lineRange, section } from '@inquest/text';
import hints from './hints.md';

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
