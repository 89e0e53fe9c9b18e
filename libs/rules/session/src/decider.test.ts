import { scenario } from '@inquest/rules/decider';
import { expect, it } from '@jest/globals';
import { sessions } from './decider';

const hold = (run_id) => ({ type: 'HoldProblem', workspace_id: 'w', run_id });
const startKept = {
  type: 'RequestRun',
  run_id: 'run-1',
  spec: { workspace: { id: 'w' } },
  is_held: true,
};

it('starts the problem that it keeps, once', () => {
  const session = scenario(sessions, 's', hold('run-1'));
  expect(session.when(startKept, startKept).types).toEqual(['RunRequested']);
});

it.each([hold('run-2'), { type: 'StopWaiting' }])(
  'does not start a kept problem that $type released first',
  (command) => {
    const session = scenario(sessions, 's', hold('run-1'), command);
    expect(() => session.when(startKept)).toThrow('released the kept problem');
  },
);
