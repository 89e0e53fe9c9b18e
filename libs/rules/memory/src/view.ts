import type { MemorySkip, MemoryView } from '@inquest/contracts';
import { NO_SPEND } from '@inquest/rules/attempt';
import { runSpecOf, whySkipped, type Run } from '@inquest/rules/run';
import { counted } from '@inquest/text';
import type { Memory } from './decider';

const SKIPS: Record<MemorySkip, string> = {
  off: 'Memory is off for this run.',
  cancelled: 'The run was cancelled.',
  no_model: 'The offline model writes no notes.',
  nothing_accepted: "No accepted claim rests on the workspace's own files.",
  sources_changed: 'A cited text has changed since it was read.',
  no_budget: "Too little of the run's budget was left.",
};

export function memoryView(run: Run, memory?: Memory): MemoryView {
  const recalled = runSpecOf(run).memory?.recalled ?? [];
  const pending: MemoryView = {
    status: 'pending',
    reason: null,
    message: 'Notes are taken after the report.',
    note_ids: [],
    recalled_note_ids: recalled.map(({ id }) => id),
    spend: NO_SPEND,
  };
  const skipped = (reason: MemorySkip): MemoryView => ({
    ...pending,
    status: 'skipped',
    reason,
    message: SKIPS[reason],
  });
  const ended = memory?.ended;
  switch (ended?.type) {
    case undefined: {
      const reason = whySkipped(run);
      return reason ? skipped(reason) : pending;
    }
    case 'ExtractionSkipped':
      return skipped(ended.reason);
    case 'ExtractionFailed':
      return {
        ...pending,
        status: 'failed',
        message: ended.message,
        spend: ended.spend,
      };
    case 'NotesExtracted':
      return {
        ...pending,
        status: 'extracted',
        message: `${counted(ended.notes.length, 'note')} taken.`,
        note_ids: ended.notes.map(({ id }) => id),
        spend: ended.spend,
      };
  }
}
