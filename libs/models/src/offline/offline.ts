import { OFFLINE_MODEL, type ModelRequest } from '@inquest/contracts';
import type { Provider } from '../provider';
import { candidate } from './candidate';

const REQUIREMENT_CHARACTERS = 300;

/** Plays every role without a model, so that a run with none takes the ordinary path. */
export const offline: Provider = {
  name: OFFLINE_MODEL,
  defaults: { context_tokens: 1_000_000, metered: false },
  describe: () => ({ thinking_tokens: 0 }),
  send: ({ request }) =>
    Promise.resolve({
      kind: 'reply',
      text: JSON.stringify(answer(request)),
      tool_calls: [],
      cut_off: false,
      usage: { input_tokens: 0, output_tokens: 0 },
      model: OFFLINE_MODEL,
      warnings: [],
    }),
};

function answer({ reply_schema, artifacts }: ModelRequest): object {
  switch (reply_schema.name) {
    case 'root_plan': {
      const text = reply_schema.question
        .slice(0, REQUIREMENT_CHARACTERS)
        .replace(/\p{Cs}$/u, '');
      const requirements = [{ id: 'R1', text }];
      return { decision: 'leaf', deliverable: 'answer', requirements };
    }
    case 'plan':
      return { decision: 'leaf' };
    case 'candidate':
      return candidate(reply_schema, artifacts);
    case 'review':
      return {
        verdict: 'not_assessed',
        reason: 'No model judged whether these passages answer the question.',
      };
  }
}
