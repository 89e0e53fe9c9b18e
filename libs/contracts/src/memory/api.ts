import { z } from 'zod';
import { Timestamp } from '../api/pages';
import { Spend } from '../attempt/spec';
import { MemorySkip, Note } from './note';

export const NoteView = Note.extend({
  run_id: z.string(),
  report_id: z.string(),
  created_at: Timestamp,
  status: z.enum(['current', 'stale']).meta({
    description: 'A note is not recalled while any of its sources is stale.',
  }),
}).meta({ id: 'Note' });
export type NoteView = z.infer<typeof NoteView>;

export const ForgottenNote = z.object({ id: z.string() });
export type ForgottenNote = z.infer<typeof ForgottenNote>;

export const MemoryView = z
  .object({
    status: z.enum(['pending', 'extracted', 'skipped', 'failed']),
    reason: MemorySkip.nullable().meta({ description: 'Why it was skipped.' }),
    message: z.string().meta({ description: 'The state, in a sentence.' }),
    note_ids: z.array(z.string()),
    recalled_note_ids: z
      .array(z.string())
      .meta({ description: "Earlier runs' notes that this one was given." }),
    spend: Spend.meta({
      description: "Not in `budget`'s totals, but held to the same limits.",
    }),
  })
  .meta({ id: 'Memory' });
export type MemoryView = z.infer<typeof MemoryView>;
