import {
  byteLength,
  KIB,
  MAX_TEXT_BYTES,
  type RunCommand,
  type RunEvent,
  type Variant,
} from '@inquest/contracts';
import { emit, refuse, type Decision } from '@inquest/rules/decider';
import { pause } from '../pauses';
import type { Run } from '../state';
import { joined } from './inputs';

export function addInput(
  run: Run,
  { text, author_id, as_constraint }: Variant<RunCommand, 'AddInput'>,
): Decision<RunEvent> {
  // Together they may become one problem, or part of every prompt.
  if (byteLength(joined([...run.inputs, { text }])) > MAX_TEXT_BYTES) {
    const message = `A run takes at most ${MAX_TEXT_BYTES / KIB} KiB of input in all. Cancel it, and start a new one with this text.`;
    return refuse('too_large', message, 'text');
  }
  const input_id = `I${run.inputs.length + 1}`;
  const saved: RunEvent = { type: 'InputSaved', input_id, text, author_id };
  if (as_constraint)
    return emit<RunEvent>(saved, {
      type: 'ConstraintsAdded',
      input_ids: [input_id],
    });
  const message = 'New input is saved, and no job starts until you choose.';
  return emit(saved, ...pause(run, 'input', message));
}
