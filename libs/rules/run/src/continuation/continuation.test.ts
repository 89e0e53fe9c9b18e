import { describe, expect, it } from '@jest/globals';
import { followUpRequest } from '../follow-up/request';
import { jobsOut } from '../state';
import {
  answer,
  child,
  leaf,
  promptOf,
  replan,
  split,
  start,
  supported,
} from '../test-bench';
import { citationsToInherit, inheritanceOf } from './inheritance';
import { continuedRequest } from './request';

const BOTH = ['R1', 'R2'];
const withGap = `${answer(['R1'])}\nUnresolved R2: Unread.`;

function goOn(earlier, { problem = 'Why?', gone, limits } = {}) {
  earlier.when({ type: 'CancelRun' });
  const rechecked = citationsToInherit(earlier.state).map((citation) => ({
    ...citation,
    status: citation.quote === gone ? 'stale' : 'current',
  }));
  const inheritance = inheritanceOf(earlier.state, problem, rechecked);
  return start(limits, {}, { problem, inheritance });
}

const statuses = (run) =>
  Object.fromEntries(
    Object.values(run.state.nodes).map(({ id, status }) => [id, status]),
  );

/** N2 is accepted. N3 depends on it, and is still being planned. */
function halfDone(said = answer(['R1'])) {
  const run = start();
  run.replies(
    'N1',
    split(child('a', ['R1']), child('b', ['R2'], ['a'])),
    supported,
  );
  run.replies('N2', leaf, said, supported);
  return run;
}

describe('a continued run', () => {
  it('hands an inherited answer to the node that depends on it', () => {
    const run = goOn(halfDone());
    expect(statuses(run)).toEqual({
      N1: 'waiting',
      N2: 'accepted',
      N3: 'planning',
    });
    const { spec } = run.replies('N3', leaf).sent.at(-1);
    expect(spec.parts.join()).toContain('It is 5 (`pay.py:11`).');
    const cited = run.returns('N3', run.replied(answer(['R2'])), {
      artifacts: [],
    });
    expect(cited.types).toContain('CandidateProposed');
  });

  it('can be continued in turn, even if it had no budget', () => {
    const idle = goOn(halfDone(), { limits: { max_jobs: 0 } });
    expect(statuses(goOn(idle))).toEqual({
      N1: 'waiting',
      N2: 'accepted',
      N3: 'planning',
    });
  });

  it('keeps only the requirements when every source has changed', () => {
    const run = goOn(halfDone(), { gone: 'timeout = 5' });
    expect(statuses(run)).toEqual({ N1: 'planning' });
    expect(run.state).toMatchObject({
      requirements: leaf.requirements,
      artifacts: {},
    });
  });

  it('needs no job when the answer is whole, though a part cites text that has gone', () => {
    const earlier = halfDone('It imports x [pay.py:10].');
    earlier.replies('N3', leaf, answer(['R2']), supported);
    earlier.replies('N1', answer(BOTH), supported);
    const run = goOn(earlier, { gone: 'import x' });
    expect(run.state.jobs).toEqual({});
    expect(run.report()).toMatchObject({ phase: 'answered', analysed: true });
  });

  it('keeps what was accepted under a rejected plan, and gives new nodes new ids', () => {
    const earlier = start();
    earlier.replies(
      'N1',
      split(child('a', ['R1']), child('b', ['R2'])),
      supported,
    );
    earlier.replies('N2', leaf, 'Blocked: No.');
    earlier.replies('N3', leaf, answer(['R2']), supported);
    earlier.replies('N1', answer(BOTH), replan);
    const run = goOn(earlier);
    expect(promptOf(run.started)).toContain('Already answered');
    run.replies('N1', split(child('c', BOTH)), supported);
    expect(statuses(run)).toEqual({
      N1: 'waiting',
      N3: 'superseded',
      N4: 'planning',
    });
  });

  it('works on the gap that an accepted answer admits, and keeps that answer meanwhile', () => {
    const earlier = start();
    earlier.replies('N1', leaf, withGap, supported);
    const closed = goOn(earlier);
    expect(promptOf(closed.replies('N1', leaf))).toContain(
      'An answered part: N1',
    );
    closed.replies('N1', answer(BOTH), supported);
    expect(closed.report().phase).toBe('answered');

    const failed = goOn(earlier, { limits: { max_jobs: 0 } });
    expect(failed.report().requirements.map(({ status }) => status)).toEqual([
      'verified',
      'unresolved',
    ]);
  });

  it('takes new words as one more requirement, and plans the root again', () => {
    const earlier = halfDone();
    earlier.when({ type: 'CancelRun' });
    earlier.report();
    const ask = (problem) =>
      continuedRequest({ workspace_id: 'w', problem }, earlier.state).value
        .problem;
    expect(ask(' Why? ')).toBe('Why?');
    const run = goOn(earlier, { problem: ask('And since when?') });
    expect(run.state.requirements.at(-1)).toEqual({
      id: 'R3',
      text: 'And since when?',
    });
    expect(jobsOut(run.state)).toMatchObject([{ node_id: 'N1', task: 'plan' }]);
    expect(promptOf(run.started)).toContain('It is 5 (`pay.py:11`).');
  });
});

it.each([continuedRequest, followUpRequest])(
  '%p has a model for every role after a plain run, which used only one',
  (request) => {
    const earlier = start({}, {}, { plain: true });
    earlier.when({ type: 'CancelRun' });
    expect(request({ workspace_id: 'w' }, earlier.state).value.models).toEqual({
      planner: 'm',
      solver: 'm',
      critic: 'm',
      synthesizer: 'm',
    });
  },
);
