import { scenario } from '@inquest/rules/decider';
import { requestExtraction, whySkipped } from '@inquest/rules/run';
import { answer, leaf, start, supported } from '@inquest/rules/run/test-bench';
import { describe, expect, it } from '@jest/globals';
import { memories } from './decider';
import { chooseHints } from './recall';
import { memoryView } from './view';

function accepted(tokens = 20_000) {
  const run = start({}, {}, { memory: { recalled: [] } });
  run.replies('N1', leaf, answer(['R1', 'R2']));
  run.returns('N1', run.replied(supported), { spend: { requests: 1, tokens } });
  return run;
}

function extracting(sources_match = true, run = accepted()) {
  const report = run.report();
  const [{ command }] = requestExtraction(run.state, report);
  const memory = scenario(memories, 'run-1');
  const { sent } = memory.when({ ...command, sources_match });
  const replies = (notes) =>
    memory.when({
      type: 'RecordRound',
      result: { outcome: run.replied({ notes }), spend: { requests: 1 } },
    });
  return {
    memory,
    sent,
    replies,
    view: () => memoryView(run.state, memory.state),
  };
}

describe('an extraction', () => {
  it.each([
    ['sources_changed', { status: 'stale' }],
    ['nothing_accepted', { kind: 'snapshot' }],
    ['nothing_accepted', { kind: 'search' }],
    [undefined, { status: 'moved' }],
  ])('has the reason %s to be skipped after %j', (reason, change) => {
    const run = accepted();
    run.report(change);
    expect(whySkipped(run.state)).toBe(reason);
  });

  it('makes no request for a small run, whose first claims are its notes', () => {
    const { memory, sent, view } = extracting(true, accepted(5000));
    expect(sent).toEqual([]);
    expect(memory.state.ended.notes).toMatchObject([
      { text: 'It is 5.', sources: [{ path: 'pay.py' }] },
    ]);
    expect(view()).toMatchObject({
      status: 'extracted',
      spend: { requests: 0 },
    });
  });

  it('spends nothing after a cancel', () => {
    const run = accepted();
    run.when({ type: 'CancelRun' });
    const report = run.report();
    expect(requestExtraction(run.state, report)).toEqual([]);
    expect(memoryView(run.state).reason).toBe('cancelled');
  });

  it('is skipped when a source changes after the report', () => {
    const { sent, view } = extracting(false);
    expect(sent).toEqual([]);
    expect(view()).toMatchObject({
      status: 'skipped',
      reason: 'sources_changed',
    });
  });

  it('keeps at most five short notes, and only those that rest on accepted claims', () => {
    const grounded = { text: 'word '.repeat(500), claim_ids: ['C1'] };
    const [{ notes }] = extracting().replies([
      { text: 'No claim.' },
      { text: 'Another claim.', claim_ids: ['C2'] },
      ...Array(7).fill(grounded),
    ]).events;
    expect(notes.map(({ id }) => id)).toEqual(
      [1, 2, 3, 4, 5].map((n) => `note-${n}-1`),
    );
    expect(notes[0].text).toHaveLength(600);
    expect(notes[0].sources).toMatchObject([
      { path: 'pay.py', start_line: 11 },
    ]);
  });

  it('may find nothing worth a note', () => {
    const { replies, view } = extracting();
    replies([]);
    expect(view()).toMatchObject({ status: 'extracted', note_ids: [] });
  });
});

it('hints with a note once, and not at all if any of its sources is stale', () => {
  const note = (id, text, ...statuses) => ({
    id,
    text,
    sources: statuses.map((status) => ({ status })),
  });
  const hints = chooseHints([
    note(1, 'Same.', 'current', 'stale'),
    note(2, 'Same.', 'moved'),
    note(3, 'Same.', 'current'),
    note(4, 'Other.', 'current'),
  ]);
  expect(hints.map(({ id }) => id)).toEqual([2, 4]);
});
