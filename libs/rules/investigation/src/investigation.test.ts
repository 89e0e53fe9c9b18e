import { StepBody } from '@inquest/contracts';
import { accepted } from '@inquest/input';
import { attempts, composeRequest } from '@inquest/rules/attempt';
import { scenario } from '@inquest/rules/decider';
import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { investigations } from './decider';
import { forkOf } from './fork';
import { draftStep } from './input/draft';
import { investigationView, stepResult } from './view';
import { writeUp } from './write-up';

const MODEL = {
  name: 'compatible:m',
  connection: 'compatible',
  thinking_mode: 'medium',
  thinking_tokens: 0,
  context_tokens: 128_000,
  overhead_tokens: 0,
  native_tools: true,
  concurrency: null,
  local: false,
  metered: true,
  warnings: [],
};

const replied = (text) => ({
  kind: 'replied',
  text,
  cut_off: false,
  model: 'm',
  warnings: [],
  rechecked: [],
});

/** The request as the executor would compose it. */
const requestOf = (command) =>
  composeRequest(scenario(attempts, 'a', command).state);

function investigation(settings = {}) {
  const stream = scenario(investigations, 'thinkdeep-1');
  let count = 0;
  const view = () => investigationView(stream.state, 0);

  function send(fields = {}, overrides = {}) {
    count++;
    const body = StepBody.parse({
      step: `Look ${count}`,
      findings: `Saw ${count}.`,
      next_step_required: true,
      ...fields,
    });
    const { content, warnings } = accepted(draftStep(body, []));
    const draft = {
      ...content,
      warnings,
      step_number: body.step_number,
      fingerprint: JSON.stringify(content),
    };
    return stream.when({
      type: 'TakeStep',
      draft,
      is_repeat: false,
      model: MODEL,
      chosen: [],
      history_tokens: 24_000,
      ...settings,
      ...overrides,
    });
  }

  function answer({ events }, outcome, type = 'AnalysisRequested') {
    const { attempt_id } = events.find((event) => event.type === type);
    const spend = { requests: 1, tokens: 100, estimated_tokens: 0 };
    return stream.when({
      type: 'RecordRound',
      result: { attempt_id, outcome, spend },
    });
  }

  const result = () => stepResult(stream.state, stream.state.entries.at(-1));

  function step(fields, reply = 'Noted.') {
    const taken = send(fields);
    answer(taken, replied(reply));
    const prompt = requestOf(taken.sent[0]).request.messages[0].text;
    return { ...result().value.metadata, prompt, command: taken.sent[0] };
  }

  const fates = () =>
    view().hypotheses.map(({ id, status }) => `${id} ${status}`);
  return { stream, view, send, answer, result, step, fates };
}

describe('hypotheses', () => {
  it('continues one by its text or id, and supersedes it with new text', () => {
    const { step, view, fates } = investigation();
    step({ hypothesis: 'The cache is stale', confidence: 'low' });
    expect(step({ hypothesis: 'the cache  is stale.' }).confidence).toBe('low');
    step({ hypothesis: 'h1', confidence: 'medium' });
    expect(step({ hypothesis: 'Only its index is stale' }).confidence).toBe(
      'exploring',
    );
    step({ confidence: 'very_high' });

    expect(fates()).toEqual(['H1 superseded', 'H2 validated']);
    expect(view().hypotheses).toMatchObject([
      { steps_for: [1, 2, 3] },
      { revises: 'H1', steps_for: [4, 5] },
    ]);
    step({ confidence: 'medium' });
    expect(fates()).toEqual(['H1 superseded', 'H2 active']);
  });

  it('keeps a rival alive, and holds nothing once the current one is refuted', () => {
    const { step, fates } = investigation();
    step({
      hypothesis: 'DNS',
      rival: 'The pool, or its size',
      confidence: 'high',
    });
    expect(step({ refute: 'H1' })).toMatchObject({
      hypothesis: null,
      confidence: 'exploring',
    });
    expect(step({ hypothesis: 'H2' }).hypothesis).toBe('The pool, or its size');
    expect(fates()).toEqual(['H1 refuted', 'H2 active']);
    expect(step({ hypothesis: 'DNS' }).warnings).toEqual([
      'H1 had been refuted, and is alive again.',
    ]);
  });

  it('takes back what a revised step once said', () => {
    const { step, fates, view } = investigation();
    step({ hypothesis: 'DNS', confidence: 'medium' });
    step({ refute: 'H1' });
    expect(step({ step_number: 2, hypothesis: 'H1' }).revision).toBe(2);
    expect(fates()).toEqual(['H1 active']);
    expect(view().hypotheses[0].steps_against).toEqual([]);
    expect(view().steps).toHaveLength(2);
  });

  it('keeps one superseded when the step that did so is reworded', () => {
    const { step, fates } = investigation();
    step({ hypothesis: 'DNS' });
    step({ hypothesis: 'The pol' });
    step({ step_number: 2, hypothesis: 'The pool' });
    expect(fates()).toEqual(['H1 superseded', 'H2 superseded', 'H3 active']);
  });

  it("takes a model's proposals from its prose, once each and only so many", () => {
    const { step, view } = investigation();
    step(
      {},
      'Odd.\n- **Proposed hypothesis:** A lock\nProposed hypothesis: a lock.',
    );
    expect(view().hypotheses).toMatchObject([
      { id: 'H1', text: 'A lock', author: 'model', status: 'proposed' },
    ]);
    for (let n = 0; n < 20; n++) step({}, `Proposed hypothesis: Idea ${n}`);
    expect(view().hypotheses).toHaveLength(6);
  });

  it.each([
    [{ supports: 'H9' }, /supports names H9, but the hypotheses are: H1/],
    [{ hypothesis: 'H2' }, /hypothesis names H2/],
    [{ supports: 'H1', refute: 'H1' }, /also counts against/],
  ])('refuses %j and records nothing', (fields, message) => {
    const { step, send, view } = investigation();
    step({ hypothesis: 'DNS' });
    expect(() => send(fields)).toThrow(message);
    expect(view().steps).toHaveLength(1);
  });
});

describe('advice', () => {
  it("is held back by the caller's rival until that is refuted", () => {
    const { step } = investigation();
    expect(
      step({ hypothesis: 'DNS', rival: 'Locks', confidence: 'high' }).advice,
    ).toMatchObject({
      reasons: [
        'The rival H2 (Locks) is untested. Test it with challenge, or refute it.',
      ],
      suggestion: 'challenge',
    });
    expect(step({ contradicts: 'H2' }).advice).toMatchObject({
      reasons: [
        'The rival H2 (Locks) has evidence against it. If that rules it out, refute it.',
      ],
      suggestion: null,
    });
    expect(step({ refute: 'H2' }).advice.ready_to_conclude).toBe(true);
  });

  it("mentions the model's rival, and is not held back by it", () => {
    const { step } = investigation();
    step(
      { hypothesis: 'DNS', confidence: 'high' },
      'Maybe.\nProposed hypothesis: Locks',
    );
    expect(step({ contradicts: 'H2' }).advice).toMatchObject({
      ready_to_conclude: true,
      notes: ['The model proposed H2 (Locks), which is not ruled out.'],
    });
  });

  it('holds back a conclusion for an open contradiction or an unread file', () => {
    const { step } = investigation();
    step({ hypothesis: 'DNS', confidence: 'high', relevant_files: 'src/a.ts' });
    expect(step({ contradicts: 'H1' }).advice.reasons).toEqual([
      'Step 2 contradicts H1. Support, revise or refute it.',
      'Relevant but not yet checked: src/a.ts.',
    ]);
    const files_checked = [{ path: './src/a.ts:1-2', content: 'x' }];
    expect(step({ files_checked }).advice.ready_to_conclude).toBe(true);
  });

  it.each([
    [['low', 'low', 'low'], 'fork'],
    [['high', 'medium', 'medium'], 'review'],
    [['exploring', 'low', 'medium'], null],
    [['high', 'high', 'high'], null],
    [Array(5).fill(['low', 'medium']).flat(), 'narrow'],
  ])('after %j suggests %s', (levels, suggestion) => {
    const { step } = investigation();
    const all = levels.map((confidence, n) =>
      step({ confidence, hypothesis: `Theory ${n}` }),
    );
    expect(all.at(-1).advice).toMatchObject({
      stuck: suggestion !== null,
      suggestion,
    });
  });
});

describe('sending a step', () => {
  const same = { step: 'Why?', findings: 'Because.' };

  it('joins one in flight, returns a stored one, and retries a failed one', () => {
    const { send, answer, result } = investigation();
    const first = send(same);
    expect(send(same).events).toEqual([]);
    answer(first, { kind: 'unknown' });
    expect(result().refusal).toMatchObject({
      code: 'model_failed',
      session_id: 'thinkdeep-1',
    });

    const retry = send({ ...same, step_number: 1 });
    expect(retry.types).toEqual(['AnalysisRequested']);
    answer(retry, replied('Fine.'));
    expect(answer(retry, replied('Again.')).events).toEqual([]);
    expect(send(same).events).toEqual([]);
    expect(result().value).toMatchObject({
      result: 'Fine.',
      metadata: { usage: { requests: 2 } },
    });
  });

  it('fails what is awaited when a message is given up on', () => {
    const { send, stream, result } = investigation();
    send(same, { reviewer: MODEL });
    expect(
      stream.when({ type: 'RecordDeadLetter', message_id: 'm1' }).types,
    ).toEqual(['AnalysisFinished', 'ReviewFinished']);
    expect(result().refusal.message).toContain('message m1');
  });

  it('asks again only for a model that the caller chose', () => {
    const { step, send } = investigation();
    step(same);
    const model = { ...MODEL, name: 'claude' };
    expect(send(same, { model }).events).toEqual([]);
    expect(send(same, { model, chosen: ['name'] }).types).toEqual([
      'AnalysisRequested',
    ]);
  });

  it('accepts odd numbering, with a warning', () => {
    const { step } = investigation();
    expect(step({ step_number: 3 }).warnings).toEqual([
      expect.stringContaining('starts at step 3'),
    ]);
    expect(
      step({ step_number: 6, total_steps: 4, next_step_required: false })
        .warnings,
    ).toEqual([
      expect.stringContaining('leaves a gap'),
      expect.stringContaining('past the estimate of 4'),
    ]);
    expect(step()).toMatchObject({
      step_number: 7,
      total_steps: 7,
      warnings: [expect.stringContaining('reopens')],
    });
  });
});

describe('the prompt', () => {
  it('has each earlier step once, and only the newest text of a file', () => {
    const { step } = investigation();
    step(
      { files_checked: [{ path: 'a.py', content: 'old text' }] },
      'First reply.',
    );
    step({ files_checked: [{ path: 'a.py', content: 'new text' }] });
    const { prompt } = step();
    for (const text of ['Look 1', 'Saw 1.', 'First reply.', 'Saw 2.'])
      expect(prompt.split(text)).toHaveLength(2);
    expect(prompt).toContain(
      'step 2\n\n--- File: a.py ---\nnew text\n--- End of a.py ---',
    );
    expect(prompt).not.toContain('old text');
  });

  it('fits 20 steps with 8 KB replies into 16,000 tokens, and says what it left out', () => {
    const { step } = investigation({
      model: { ...MODEL, context_tokens: 16_000 },
    });
    step({
      step: 'Why is it slow?',
      hypothesis: 'DNS',
      rival: 'Locks',
      files_checked: [{ path: 'a.py', content: 'x' }],
    });
    const all = Array.from({ length: 19 }, (_, n) =>
      step({}, `Reply ${n + 2} ${'y'.repeat(8000)}`),
    );
    for (const { prompt, command } of all) {
      expect(requestOf(command).estimate_tokens).toBeLessThanOrEqual(16_000);
      for (const text of ['Why is it slow?', 'DNS', 'Locks'])
        expect(prompt).toContain(text);
    }
    const { prompt, warnings } = all.at(-1);
    for (const n of [17, 18, 19]) expect(prompt).toContain(`Reply ${n} `);
    expect(warnings).toEqual([
      expect.stringMatching(
        /left out the text of a\.py; shortened 15 earlier steps/,
      ),
    ]);
  });

  it('drops the oldest steps last, and keeps three whatever the allowance', () => {
    const { step } = investigation({ history_tokens: 0 });
    const { prompt, warnings } = Array.from({ length: 6 }, () => step()).at(-1);
    expect(prompt.match(/Saw \d/g)).toEqual([
      'Saw 3',
      'Saw 4',
      'Saw 5',
      'Saw 6',
    ]);
    expect(warnings).toEqual([
      expect.stringContaining('dropped the oldest 2 steps'),
    ]);
  });

  it('refuses a step that cannot fit alone, and names the file', () => {
    const { send } = investigation({
      model: { ...MODEL, context_tokens: 8192 },
    });
    const files_checked = [
      { path: 'small', content: 'x' },
      { path: 'big.log', content: 'x'.repeat(30_000) },
    ];
    expect(() => send({ files_checked })).toThrow(
      /With big\.log, this step does not fit/,
    );
  });

  it('is either refused or sent whole, whatever its text', () => {
    const text = fc
      .tuple(fc.constantFrom('a', 'é', '"', '\n', '😀', '\u0001'), fc.nat(1500))
      .map(([unit, times]) => `x${unit.repeat(times)}x`);
    const steps = fc.array(fc.tuple(text, text, text), {
      minLength: 1,
      maxLength: 8,
    });
    const property = fc.property(
      steps,
      fc.integer({ min: 2000, max: 12_000 }),
      (steps, context_tokens) => {
        const { step } = investigation({ model: { ...MODEL, context_tokens } });
        for (const [n, [findings, content, reply]] of steps.entries()) {
          let taken;
          try {
            taken = step(
              { findings, files_checked: [{ path: `f${n}`, content }] },
              reply,
            );
          } catch (error) {
            expect(error.refusal?.code).toBe('too_large');
            continue;
          }
          expect(taken.prompt).toContain(`--- File: f${n} ---\n${content}\n`);
          expect(requestOf(taken.command).estimate_tokens).toBeLessThanOrEqual(
            context_tokens,
          );
        }
      },
    );
    fc.assert(property, { seed: 1, numRuns: 60 });
  });
});

describe('a review', () => {
  function reviewed(outcome) {
    const { step, send, answer, result } = investigation();
    step(
      { hypothesis: 'DNS', confidence: 'almost_certain' },
      'You are too sure.',
    );
    const taken = send({ confidence: 'certain' }, { reviewer: MODEL });
    answer(taken, replied('Noted.'));
    answer(taken, outcome, 'ReviewRequested');
    return {
      ...result().value.metadata,
      prompt: requestOf(taken.sent[1]).request.messages[0].text,
    };
  }

  it("never sees or changes the caller's confidence", () => {
    const { prompt, confidence, review } = reviewed(
      replied(
        '```json\n{"confidence": "Very High", "agreement": "Partly", "blind_spots": "IPv6, say"}\n```',
      ),
    );
    expect(prompt).toContain('Saw 1.');
    expect(prompt).not.toMatch(/certain|validated|too sure/);
    expect(confidence).toBe('certain');
    expect(review).toMatchObject({
      status: 'assessed',
      confidence: 'very_high',
      agreement: 'partly',
      blind_spots: ['IPv6, say'],
      same_model: true,
    });
  });

  it.each([
    [replied('{"confidence": 2.5}'), 'not_assessed'],
    [replied('{"agreement": "agree"}'), 'not_assessed'],
    [{ kind: 'faulted', cause: 'bad_key', message: 'No.' }, 'failed'],
  ])('gives no level for %j, and the step succeeds', (outcome, status) => {
    expect(reviewed(outcome).review).toMatchObject({
      status,
      confidence: null,
    });
  });
});

it('forks with nothing of the later steps', () => {
  const original = investigation();
  original.step({ hypothesis: 'DNS', confidence: 'medium' });
  original.step({ refute: 'H1', hypothesis: 'Locks' });
  const copy = investigation();
  copy.stream.when(accepted(forkOf(original.stream.state, 1)));

  expect(copy.view()).toMatchObject({
    confidence: 'medium',
    usage: { tokens: 0 },
  });
  expect(copy.fates()).toEqual(['H1 active']);
  expect(copy.step({ findings: 'Elsewhere.' }).prompt).not.toContain('Locks');
  expect(forkOf(original.stream.state, 3).refusal.field).toBe('at_step');
});

it('writes up markup as text', () => {
  const { step, view } = investigation();
  const markup = '<script> ![x](http://x/y.png) `a|b`';
  step({ step: markup, findings: `# ${markup}`, hypothesis: markup }, markup);
  const text = writeUp(view());
  expect(text).not.toMatch(/(?<!\\)<script|!\[x\]/);
  expect(text).toContain('`a\\|b` | active |');
});
