import { z } from 'zod';
import { AttemptSpec, RoundResult, RoundTerms, Spend } from '../attempt/spec';
import { Claim } from '../run/graph';
import { variant, type StreamType } from '../stream';
import { WorkspaceRef } from '../workspace/evidence';
import { MemorySkip, Note } from './note';

const subject = {
  workspace: WorkspaceRef,
  question: z.string(),
  /** The accepted claims that cite something. Notes may rest on no others. */
  claims: z.array(Claim),
};

export const MemoryCommand = z.discriminatedUnion('type', [
  variant('ExtractNotes', {
    ...subject,
    /** Without it, the first claims are the notes as they stand. */
    attempt: z.object({ spec: AttemptSpec, terms: RoundTerms }).optional(),
    /** The session service adds this, from the files as they are when it handles the message. */
    sources_match: z.boolean().optional(),
  }),
  variant('RecordRound', { result: RoundResult }),
  variant('ForgetNote', { workspace_id: z.string(), note_id: z.string() }),
]);
export type MemoryCommand = z.infer<typeof MemoryCommand>;

export const MemoryEvent = z.discriminatedUnion('type', [
  variant('ExtractionStarted', subject),
  variant('ExtractionSkipped', { reason: MemorySkip }),
  variant('ExtractionFailed', { message: z.string(), spend: Spend }),
  variant('NotesExtracted', { notes: z.array(Note), spend: Spend }),
  variant('NoteForgotten', { note_id: z.string() }),
]);
export type MemoryEvent = z.infer<typeof MemoryEvent>;

/** The notes from one run. It has the run's id. */
export const memoryStream: StreamType<MemoryCommand, MemoryEvent> = {
  kind: 'memory',
  owner: 'session',
  command: MemoryCommand,
  event: MemoryEvent,
  scopeOf: (id) => id,
};
