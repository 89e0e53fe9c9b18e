import { answer, leaf, start, supported } from '@inquest/rules/run/test-bench';
import { expect, it } from '@jest/globals';
import { summaryOf } from './summary';

it('keeps a summary within its limit, with something of every part', () => {
  const run = start();
  const long = 'word '.repeat(4000);
  run.when({ type: 'AddInput', text: long, as_constraint: true });
  run.returns('N1', { kind: 'cancelled' });
  run.replies('N1', leaf, answer(['R1', 'R2'], long.slice(5000)), supported);
  const report = {
    ...run.report(),
    claims: Array(50).fill({
      id: 'C1',
      status: 'verified',
      text: long,
      citations: [],
    }),
    steps: Array(50).fill({ id: 'S1', action: long }),
    unresolved: [{ requirement_id: 'R2', reason: long }],
  };
  const summary = summaryOf({ ...run.state, spec: { problem: long }, report });
  expect(summary.length).toBeLessThanOrEqual(8192);
  expect(summary.match(/cut to fit/g)).toHaveLength(6);
});
