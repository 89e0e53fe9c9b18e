import {
  OFFLINE_MODEL,
  type ModelRequest,
  type ReplySchema,
} from '@inquest/contracts';
import type { Provider } from '../provider';
import { candidate } from './candidate';

const NOT_JUDGED =
  'No model judged whether these passages answer the question.';

/** Plays every role without a model, so that a run with none takes the ordinary path. */
export const offline: Provider = {
  name: OFFLINE_MODEL,
  defaults: { context_tokens: 1_000_000, metered: false },
  describe: () => ({ thinking_tokens: 0 }),
  send: ({ request }) =>
    Promise.resolve({
      kind: 'reply',
      text: textOf(answer(request)),
      tool_calls: [],
      cut_off: false,
      usage: { input_tokens: 0, output_tokens: 0 },
      model: OFFLINE_MODEL,
      warnings: [],
    }),
};

const textOf = (reply: object | string) =>
  typeof reply === 'string' ? reply : JSON.stringify(reply);

function answer({ reply_schema, artifacts }: ModelRequest): object | string {
  switch (reply_schema.name) {
    case 'plan_with_checks':
      return { decision: 'leaf', checks: checks(reply_schema) };
    case 'follow_up':
      throw new Error('Only a real model is asked a follow-up.');
    case 'root_plan':
    case 'plan':
      return { decision: 'leaf' };
    case 'candidate':
      return candidate(reply_schema, artifacts);
    case 'notes':
      return { notes: [] };
    case 'step_analysis':
      return 'The step is recorded, but no model analysed it. Name one with `--model` or `INQUEST_MODEL`; `inquest models` lists them.';
    case 'unaided':
      return 'With no model, there is no answer.';
    case 'step_review':
      return 'No model reviewed this step.';
    case 'review':
      return { verdict: 'not_assessed', reason: NOT_JUDGED };
    case 'comparison':
      return { decision: 'not_assessed', reason: NOT_JUDGED };
  }
}

const checks = ({ requirement_ids }: ReplySchema) =>
  (requirement_ids.length > 0 ? requirement_ids : ['R1']).map(
    (requirement_id, index) => ({
      id: `K${index + 1}`,
      requirement_id,
      text: `Meets ${requirement_id}, with quotes from the files.`,
    }),
  );
