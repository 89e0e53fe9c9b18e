import { start } from '@inquest/rules/run/test-bench';
import { expect, it } from '@jest/globals';
import { routeMessage } from './route';

it('takes no message for a follow-up that was sent before the report', () => {
  const run = start();
  run.when({ type: 'CancelRun' });
  const situation = { session: {}, run: run.state };
  const routed = (after_ms) =>
    routeMessage({ text: 'And?' }, situation, run.state.finished_at + after_ms)
      .type;
  expect([-1, 1].map(routed)).toEqual(['input', 'follow_up']);
});
