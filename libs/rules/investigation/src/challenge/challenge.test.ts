import { StepBody } from '@inquest/contracts';
import { accepted } from '@inquest/input';
import { scenario } from '@inquest/rules/decider';
import { runs, runView } from '@inquest/rules/run';
import {
  faultOf,
  leaf,
  promptOf,
  start,
  supported,
} from '@inquest/rules/run/test-bench';
import { describe, expect, it } from '@jest/globals';
import { investigations } from '../decider';
import { forkOf } from '../fork';
import { draftStep } from '../input/draft';
import { investigationView } from '../view';
import { writeUp } from '../write-up';
import { challengeOf } from './request';

const MODEL = {
  name: 'm',
  thinking_tokens: 0,
  context_tokens: 128_000,
  overhead_tokens: 0,
  metered: true,
  warnings: [],
};
const claim = (tag) => `It is 5 [pay.py:11] [${tag}].`;
const FOR_R1 = claim('supports R1');
const AGAINST_R2 = claim('contradicts R2');

function investigation(id = 'thinkdeep-1') {
  const stream = scenario(investigations, id);
  let count = 0;
  function step(fields = {}) {
    const body = StepBody.parse({
      step: `Look ${++count}`,
      findings: 'Seen.',
      ...fields,
    });
    const { content, warnings } = accepted(draftStep(body, []));
    return stream.when({
      type: 'TakeStep',
      draft: { ...content, warnings, fingerprint: `${count}` },
      is_repeat: false,
      model: MODEL,
      chosen: [],
      history_tokens: 24_000,
    });
  }
  const view = () => investigationView(stream.state, 0);
  return Object.assign(stream, { step, view });
}

function challenged() {
  const inquiry = investigation();
  inquiry.step({ hypothesis: 'Timeout', rival: 'Pool', confidence: 'high' });
  const run = start({}, {}, accepted(challengeOf(inquiry.state)));
  run.replies('N1', { ...leaf, requirements: [{ id: 'R1', text: 'Other.' }] });
  const told = ({ sent }) =>
    sent.find(({ type }) => type === 'RecordChallenge');
  function finish(claims, { review = true, status = 'current' } = {}) {
    run.replies('N1', claims.join(' '));
    if (review) run.replies('N1', supported);
    else run.when({ type: 'CancelRun' });
    const citations = run.state.nodes.N1.proposals[0].candidate.claims
      .flatMap((each) => each.citations)
      .map((citation) => ({ ...citation, status }));
    return told(run.when({ type: 'FinishRun', citations }));
  }
  const verdicts = () =>
    inquiry.view().hypotheses.map((each) => each.verdicts[0]);
  return { inquiry, run, opening: told(run.started), finish, verdicts };
}

describe('the run of a challenge', () => {
  it("has the host's requirements, whatever the planner lists or a constraint resets", () => {
    const { run } = challenged();
    const expected = [
      { id: 'R1', text: 'Find evidence for and against H1: Timeout' },
      { id: 'R2', text: 'Find evidence for and against H2: Pool' },
    ];
    expect(run.state.requirements).toEqual(expected);
    run.when({ type: 'AddInput', text: 'Only prod.', as_constraint: true });
    expect(run.state.requirement_revision).toBe(2);
    expect(run.state.requirements).toEqual(expected);
  });

  it('is titled by the question alone, in lists and in its report', () => {
    const { run } = challenged();
    run.when({ type: 'CancelRun' });
    const title = 'Test the hypotheses on: Look 1';
    expect(runs.list(run.state)).toMatchObject({
      title,
      question: expect.stringContaining('H2: Pool'),
    });
    expect(runView(run.state, 0).title).toBe(title);
    expect(run.state.report.display_text.split('\n')[0]).toBe(`# ${title}`);
  });

  it('refuses an answer with no stance', () => {
    const { run } = challenged();
    expect(
      faultOf(run.replies('N1', `${claim('R1')} ${claim('R2')}`)),
    ).toContain('has a stance');
  });

  it('alone keeps a stance', () => {
    const run = start();
    const claims = [FOR_R1, AGAINST_R2];
    run.replies('N1', leaf, claims.join(' '), supported);
    expect(run.report().claims.map((each) => each.stance)).toEqual([
      undefined,
      undefined,
    ]);
  });

  it('needs a live hypothesis', () => {
    const inquiry = investigation();
    inquiry.step();
    expect(challengeOf(inquiry.state).refusal.message).toContain(
      'no live hypothesis',
    );
  });
});

describe('a verdict', () => {
  it('is recorded once, in whichever order the messages come', () => {
    const { inquiry, opening, finish, verdicts } = challenged();
    const ending = finish([FOR_R1, AGAINST_R2]);
    expect(
      [ending, opening, ending].map((each) => inquiry.when(each).events.length),
    ).toEqual([2, 0, 0]);
    expect(verdicts()).toMatchObject([
      { verdict: 'supported', provisional: false, open: false },
      { verdict: 'contradicted', provisional: false, open: true },
    ]);
  });

  it('holds back the conclusion until a later step answers it', () => {
    const { inquiry, finish } = challenged();
    inquiry.step({
      hypothesis: 'H2',
      refute: 'H1',
      supports: 'H2',
      confidence: 'high',
    });
    inquiry.when(finish([FOR_R1, AGAINST_R2]));
    const reasons = [
      'A challenge found evidence against H2. Support, revise or refute it.',
    ];
    expect(inquiry.view().advice.reasons).toEqual(reasons);
    expect(promptOf(inquiry.step({ contradicts: 'H1' }))).toContain(
      'H2: contradicted\n- Against: It is 5. pay.py:11 `timeout = 5`',
    );
    expect(inquiry.view().advice.reasons).toEqual(reasons);
    inquiry.step({ supports: ['H2'] });
    expect(inquiry.view().advice.ready_to_conclude).toBe(true);
  });

  it('is mixed with evidence both ways, and none with only background', () => {
    const { inquiry, finish, verdicts } = challenged();
    inquiry.when(
      finish([FOR_R1, claim('contradicts R1'), claim('neutral R2')]),
    );
    expect(verdicts()).toMatchObject([
      { verdict: 'mixed', open: true },
      { verdict: 'no_evidence', evidence: [], open: false },
    ]);
    expect(writeUp(inquiry.view())).toContain('### H2: no evidence found');
  });

  it('is provisional when no critic accepted its evidence', () => {
    const { inquiry, finish } = challenged();
    inquiry.when(finish([FOR_R1, AGAINST_R2], { review: false }));
    const text = writeUp(inquiry.view());
    expect(text).toContain('### H1: supported (provisional)');
    expect(text).toContain('H2 (Pool) has evidence against it');
  });

  it('takes nothing from text that has gone', () => {
    const { inquiry, finish, verdicts } = challenged();
    inquiry.when(finish([FOR_R1, AGAINST_R2], { status: 'stale' }));
    expect(verdicts()[1]).toMatchObject({
      verdict: 'no_evidence',
      gaps: [expect.stringContaining('has changed')],
    });
  });

  it('goes into a fork only from the step that it followed', () => {
    const { inquiry, finish } = challenged();
    inquiry.step();
    inquiry.when(finish([FOR_R1, AGAINST_R2]));
    inquiry.step({ supports: ['H2'] });
    const openIn = (at_step) => {
      const fork = investigation('thinkdeep-2');
      fork.when(accepted(forkOf(inquiry.state, at_step)));
      return fork.view().hypotheses[1].verdicts.map(({ open }) => open);
    };
    expect([1, 2, 3].map(openIn)).toEqual([[], [true], [false]]);
  });
});
