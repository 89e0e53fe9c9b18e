import {
  noteIdOf,
  type Citation,
  type Claim,
  type Note,
} from '@inquest/contracts';
import {
  listOf,
  readReply,
  Sentence,
  type Reading,
  type Replied,
} from '@inquest/rules/attempt';
import { asWorkingTree, citationsOf } from '@inquest/rules/evidence';
import { abridge } from '@inquest/text';
import { z } from 'zod';

const MAX_NOTES = 5;
const MAX_CLAIMS_AS_NOTES = 2;
const NOTE_CHARACTERS = 600;

const Reply = z.object({
  notes: listOf(z.object({ text: Sentence, claim_ids: listOf(Sentence) })),
});

/** A note's sources are its claims' citations. One that rests on anything else is dropped. */
export function readNotes(
  reply: Replied,
  run_id: string,
  claims: Claim[],
): Reading<Note[]> {
  const read = readReply(reply, 'notes', Reply);
  if ('fault' in read) return read;
  const isKnown = (claim_id: string) =>
    claims.some(({ id }) => id === claim_id);
  const grounded = read.value.notes.filter(
    ({ claim_ids }) => claim_ids.length > 0 && claim_ids.every(isKnown),
  );
  if (grounded.length === 0 && read.value.notes.length > 0)
    return { fault: 'No note rests on accepted claims alone.' };
  return {
    value: grounded.slice(0, MAX_NOTES).map(({ text, claim_ids }, index) => ({
      id: noteIdOf(run_id, index + 1),
      text: abridge(text, NOTE_CHARACTERS),
      sources: citationsOf({
        claims: claims.filter(({ id }) => claim_ids.includes(id)),
      }),
    })),
  };
}

/** An answer starts with its conclusion, so its first claims are the ones to keep. */
export const claimsAsNotes = (run_id: string, claims: Claim[]): Note[] =>
  claims.slice(0, MAX_CLAIMS_AS_NOTES).map(({ text, citations }, index) => ({
    id: noteIdOf(run_id, index + 1),
    text: abridge(text, NOTE_CHARACTERS),
    sources: citations,
  }));

/** A note must hold in the workspace as it is now, whichever commit its run read. */
export const sourcesOf = (notes: Note[]): Citation[] =>
  notes.flatMap(({ sources }) => sources.map(asWorkingTree));

/** `rechecked` is `sourcesOf(notes)` as they now stand. */
export function withSourcesNow<Kept extends Note>(
  notes: Kept[],
  rechecked: Citation[],
): Kept[] {
  const rest = [...rechecked];
  return notes.map((note) => ({
    ...note,
    sources: rest.splice(0, note.sources.length),
  }));
}

export const stillMatch = (citations: Citation[]): boolean =>
  citations.every(({ status }) => status !== 'stale');
