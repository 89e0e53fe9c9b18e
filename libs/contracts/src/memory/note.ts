import { z } from 'zod';
import { Citation } from '../workspace/evidence';

/** Something that a run established, for later runs in its workspace. */
export const Note = z.object({
  id: z.string().meta({ example: 'note-1-3f9a…' }),
  text: z.string(),
  sources: z.array(Citation),
});
export type Note = z.infer<typeof Note>;

export const noteIdOf = (run_id: string, number: number): string =>
  run_id.replace(/^run-/, `note-${number}-`);

export const runIdOfNote = (note_id: string): string =>
  note_id.replace(/^note-\d+-/, 'run-');

export const MemorySkip = z.enum([
  'off',
  'cancelled',
  'no_model',
  'nothing_accepted',
  'sources_changed',
  'no_budget',
]);
export type MemorySkip = z.infer<typeof MemorySkip>;
