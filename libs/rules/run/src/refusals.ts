import type { Refusal } from '@inquest/contracts';

export const noSuchRun = (id: string): Refusal => ({
  code: 'not_found',
  message: `There is no run ${id}. \`inquest list\` shows those there are.`,
});

export const runNotStarted = (id: string): Refusal => ({
  code: 'timeout',
  message: `Run ${id} is accepted, but no planner has started it yet. Repeat the request with the same Idempotency-Key.`,
});
