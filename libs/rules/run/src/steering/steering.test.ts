import { describe, expect, it } from '@jest/globals';
import { continuedRequest } from '../continuation/request';
import { usedBy } from '../funding';
import { currentPause } from '../pauses';
import { jobsOut, phaseOf, settingsOf } from '../state';
import {
  answer,
  child,
  leaf,
  promptOf,
  split,
  start,
  supported,
} from '../test-bench';

const input = (text = 'No schema change.') => ({ type: 'AddInput', text });
const steer = { ...input(), as_constraint: true };
const choose = (choice, fields = {}) => ({
  type: 'ResumeRun',
  choice,
  ...fields,
});

describe('a constraint', () => {
  it('refuses the result of a job from before it, and still counts its spending', () => {
    const run = start();
    run.replies('N1', leaf, answer(['R1', 'R2']));
    expect(run.when(steer).sent.map(({ type }) => type)).toContain(
      'CancelAttempt',
    );
    const late = run.returns('N1', run.replied(supported));
    expect(late.types).toEqual(['JobReturned']);
    expect(run.state.nodes.N1).toMatchObject({
      status: 'planning',
      proposals: [{ accepted: false }],
    });
    expect(usedBy(run.state)).toMatchObject({ jobs: 4, tokens: 300 });
  });

  it('voids accepted parts, in prompts and in the report', () => {
    const run = start();
    run.replies('N1', split(child('a', ['R1']), child('b', ['R2'])), supported);
    run.replies('N2', leaf, answer(['R1']), supported);
    const prompt = promptOf(run.when(steer));
    expect(prompt).toContain('No schema change.');
    expect(prompt).not.toContain('Five');
    run.when({ type: 'CancelRun' });
    expect(run.report().claims).toEqual([]);
  });

  it('gives a held job no further round', () => {
    const run = start();
    run.when(input());
    expect(run.replies('N1', { decision: 'nonsense' }).types).toContain(
      'ReplyRejected',
    );
    expect(run.when(choose('add_constraint')).types).toEqual([
      'RunResumed',
      'ConstraintsAdded',
      'JobDispatched',
    ]);
  });

  it("leaves someone else's input waiting for its choice", () => {
    const run = start();
    run.when(input('Or payment?'), steer);
    expect(run.state.inputs.map(({ status }) => status)).toEqual([
      'pending',
      'constraint',
    ]);
    expect(phaseOf(run.state)).toBe('paused');
  });

  it('still binds a run that continues this one', () => {
    const run = start();
    run.when(steer, { type: 'CancelRun' });
    expect(
      continuedRequest({ workspace_id: 'w' }, run.state).value.problem,
    ).toBe('Why?\n\nNo schema change.');
  });
});

describe('input', () => {
  it('starts no job until it is answered, and is asked about before other pauses', () => {
    const run = start();
    run.when({ type: 'PauseRun' }, input());
    expect(run.replies('N1', leaf).types).not.toContain('JobDispatched');
    expect(currentPause(run.state).reason).toBe('input');
    expect(run.when(choose('continue')).types).not.toContain('JobDispatched');
    expect(run.when(choose()).types).toContain('JobDispatched');
  });

  it('once answered, has the pause behind it announced', () => {
    const run = start();
    const announces = (command) =>
      run.when(command).sent.some(({ type }) => type === 'DeliverPause');
    run.when({ type: 'PauseRun' }, input());
    expect([choose('continue'), choose()].map(announces)).toEqual([
      true,
      false,
    ]);
  });

  it('needs a choice, and a run that has not ended', () => {
    const run = start();
    run.when(input());
    expect(() => run.when(choose())).toThrow(
      /add_constraint .* restart .* continue/,
    );
    expect(() => run.when(input('x'.repeat(256 * 1024)))).toThrow(/256 KiB/);
    run.when({ type: 'CancelRun' });
    expect(() => run.when(input())).toThrow(/already ended/);
  });
});

describe('new settings', () => {
  it('refuse a result from the old ones, and never change the mode', () => {
    const run = start();
    const old = settingsOf(run.state);
    const settings = { ...old, limits: { ...old.limits, max_jobs: 9 } };
    expect(() => run.when(choose('resume', { settings }))).toThrow(
      /not paused/,
    );
    run.when({ type: 'PauseRun' });
    expect(() =>
      run.when(choose('resume', { settings: { ...old, mode: 'quality' } })),
    ).toThrow(/keeps its mode/);
    run.when(choose('resume', { settings }));
    expect(run.replies('N1', leaf).types).toEqual([
      'JobReturned',
      'JobDispatched',
    ]);
    expect(jobsOut(run.state)).toMatchObject([
      { task: 'plan', settings_revision: 2 },
    ]);
  });
});
