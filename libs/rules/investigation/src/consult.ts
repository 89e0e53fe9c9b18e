import {
  attemptStream,
  message,
  type InvestigationEvent,
  type Message,
  type ModelBinding,
  type StepEntry,
} from '@inquest/contracts';
import type { Checked } from '@inquest/input';
import { NO_SPEND } from '@inquest/rules/attempt';
import { composePrompt } from './prompt/compose';
import type { Task } from './prompt/sections';
import { unreviewed } from './replies';
import type { Investigation } from './state';

const UNLIMITED = Number.MAX_SAFE_INTEGER;

export interface Asked {
  events: InvestigationEvent[];
  messages: Message[];
}

/** Asks a model about a step, as an attempt with no tools. */
export function consult(
  investigation: Investigation,
  entry: StepEntry,
  ask: { task: Task; model: ModelBinding; history_tokens: number },
): Checked<Asked> {
  const { id, attempt_count, max_tokens = UNLIMITED } = investigation;
  const { task, model } = ask;
  const { name, connection, thinking_mode, metered } = model;
  const ref = {
    step_number: entry.step.step_number,
    revision: entry.step.revision,
  };
  const attempt_id = `${id}.${task}-${attempt_count + 1}`;
  const requested = (warnings: string[]): InvestigationEvent => ({
    type: task === 'review' ? 'ReviewRequested' : 'AnalysisRequested',
    ...ref,
    attempt_id,
    model: { name, connection, thinking_mode, metered },
    warnings: [...model.warnings, ...warnings],
  });

  const prompt = composePrompt(investigation, entry, ask);
  if ('refusal' in prompt) {
    if (task === 'analysis') return prompt;
    // No review is worth losing the step for.
    const outcome = unreviewed('failed', name, prompt.refusal.message);
    const failed = {
      type: 'ReviewFinished',
      ...ref,
      outcome,
      spend: NO_SPEND,
    } as const;
    return { value: { events: [requested([]), failed], messages: [] } };
  }

  const { system, parts, max_output_tokens, warnings } = prompt.value;
  // `offline` costs nothing, so it works even where the limit is spent.
  const limit = {
    tokens: metered ? max_tokens : UNLIMITED,
    requests: UNLIMITED,
  };
  const request = message(attemptStream, attempt_id, {
    type: 'RequestAttempt',
    spec: {
      requester: { kind: 'investigation', id },
      budget_id: id,
      label: task,
      system,
      parts,
      fitted: true,
      artifacts: [],
      reply_schema: { name: `step_${task}`, question: '', requirement_ids: [] },
    },
    terms: {
      model,
      budget: { limit, keep_free: { tokens: 0, requests: 0 } },
      allowance: { ...limit, artifacts: 0 },
      max_output_tokens,
    },
  });
  return { value: { events: [requested(warnings)], messages: [request] } };
}
