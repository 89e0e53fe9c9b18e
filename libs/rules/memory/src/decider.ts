import {
  attemptStream,
  memoryStream,
  message,
  type Dated,
  type MemoryCommand,
  type MemoryEvent,
  type RoundResult,
  type Variant,
} from '@inquest/contracts';
import { NO_SPEND } from '@inquest/rules/attempt';
import {
  emit,
  refuse,
  unchanged,
  type Decider,
  type Decision,
} from '@inquest/rules/decider';
import { claimsAsNotes, readNotes } from './notes';

type Started = Variant<MemoryEvent, 'ExtractionStarted'>;
type Ended = Variant<
  MemoryEvent,
  'ExtractionSkipped' | 'ExtractionFailed' | 'NotesExtracted'
>;

export interface Memory {
  run_id: string;
  started?: Started;
  ended?: Dated<Ended>;
  forgotten_ids: string[];
}

/** Stands where a job's id does, in the id of the attempt. */
export const MEMORY_JOB_ID = 'memory';

function decide(memory: Memory, command: MemoryCommand): Decision<MemoryEvent> {
  const { run_id, started, ended } = memory;
  switch (command.type) {
    case 'ExtractNotes': {
      if (started ?? ended) return unchanged;
      const { workspace, question, claims, attempt, sources_match } = command;
      if (!sources_match)
        return emit({ type: 'ExtractionSkipped', reason: 'sources_changed' });
      const begun: MemoryEvent = {
        type: 'ExtractionStarted',
        workspace,
        question,
        claims,
      };
      if (!attempt)
        return emit<MemoryEvent>(begun, {
          type: 'NotesExtracted',
          notes: claimsAsNotes(run_id, claims),
          spend: NO_SPEND,
        });
      return {
        events: [begun],
        messages: [
          message(attemptStream, `${run_id}.${MEMORY_JOB_ID}`, {
            type: 'RequestAttempt',
            ...attempt,
          }),
        ],
      };
    }
    case 'RecordRound':
      return started && !ended
        ? emit(conclude(run_id, started, command.result))
        : unchanged;
    case 'ForgetNote':
      return forget(memory, command);
  }
}

/** Nobody is waiting for notes, so there is never a second round: no repair and no resending. */
function conclude(
  run_id: string,
  { claims }: Started,
  { outcome, spend }: RoundResult,
): Ended {
  const fail = (message: string): Ended => ({
    type: 'ExtractionFailed',
    message,
    spend,
  });
  switch (outcome.kind) {
    case 'replied': {
      const notes = readNotes(outcome, run_id, claims);
      return 'value' in notes
        ? { type: 'NotesExtracted', notes: notes.value, spend }
        : fail(notes.fault);
    }
    case 'over_budget':
      return spend.requests === 0
        ? { type: 'ExtractionSkipped', reason: 'no_budget' }
        : fail('The request failed, and the budget had no room for a retry.');
    case 'unknown':
      return fail(
        'An executor died while the request was in flight. It is not sent again.',
      );
    case 'cancelled':
      return fail('It was stopped.');
    case 'faulted':
    case 'broken':
      return fail(outcome.message);
  }
}

function forget(
  { started, ended, forgotten_ids }: Memory,
  { workspace_id, note_id }: Variant<MemoryCommand, 'ForgetNote'>,
): Decision<MemoryEvent> {
  const exists =
    started?.workspace.id === workspace_id &&
    ended?.type === 'NotesExtracted' &&
    ended.notes.some(({ id }) => id === note_id);
  if (!exists) {
    const problem = `This workspace has no note ${note_id}. \`inquest memory\` lists its notes.`;
    return refuse('not_found', problem);
  }
  return forgotten_ids.includes(note_id)
    ? unchanged
    : emit({ type: 'NoteForgotten', note_id });
}

function evolve(memory: Memory, event: Dated<MemoryEvent>): Memory {
  switch (event.type) {
    case 'ExtractionStarted':
      return { ...memory, started: event };
    case 'ExtractionSkipped':
    case 'ExtractionFailed':
    case 'NotesExtracted':
      return { ...memory, ended: event };
    case 'NoteForgotten':
      return {
        ...memory,
        forgotten_ids: [...memory.forgotten_ids, event.note_id],
      };
  }
}

export const memories: Decider<Memory, MemoryCommand, MemoryEvent> = {
  stream: memoryStream,
  initial: (run_id) => ({ run_id, forgotten_ids: [] }),
  decide,
  evolve,
};
