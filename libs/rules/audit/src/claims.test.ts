import { expect, it } from '@jest/globals';
import { auditClaims } from './claims';

const CITATION = {
  kind: 'file',
  path: 'a.py',
  quote: 'a = 1',
  status: 'current',
};
const CLAIM = { id: 'C1', text: 'It is one.', citations: [CITATION] };

const proposed = (node_id, id, claim = CLAIM) => ({
  type: 'CandidateProposed',
  node_id,
  candidate: { id, claims: [claim] },
});
const reviewed = (node_id, candidate_id, ...disputed) => ({
  type: 'CandidateReviewed',
  node_id,
  review: {
    verdict: 'supported',
    objections: disputed.map((claim_id) => ({ claim_id })),
  },
  receipt: { candidate_id },
});
const answered = (node_id, claim = CLAIM) => [
  proposed(node_id, `${node_id}.1`, claim),
  reviewed(node_id, `${node_id}.1`),
  { type: 'NodeAccepted', node_id, candidate_id: `${node_id}.1` },
];
const report = (...changes) => ({
  type: 'RunFinished',
  report: {
    answer: changes.length > 0 ? 'One.' : '',
    claims: changes.map((change) => ({
      ...CLAIM,
      node_id: 'N1',
      status: 'verified',
      ...change,
    })),
  },
});

function breaches(events, cites_lines = true) {
  const run = events.map((event, index) => ({ version: index + 1, event }));
  const journal = [
    { event: { type: 'AttemptRequested', spec: { cites_lines } } },
  ];
  return [...auditClaims(run, { attempts: new Map([['J1', journal]]) })].map(
    ({ message }) => message,
  );
}

const SPLIT = { type: 'SplitApproved', node_id: 'N1', child_ids: ['N2'] };
const PART = answered('N2', {
  ...CLAIM,
  citations: [{ ...CITATION, path: 'b.py' }],
});

it.each([
  ['has no answer', [proposed('N1', 'N1.1'), report()]],
  ['leaves out its C1', [SPLIT, ...PART, report({ status: 'provisional' })]],
  ['cites nothing', [report({ citations: [] })]],
  [
    'has changed',
    [
      ...answered('N1'),
      report({ citations: [{ ...CITATION, status: 'stale' }] }),
    ],
  ],
  [
    'is disputed',
    [
      ...answered('N1'),
      proposed('N1', 'N1.2'),
      reviewed('N1', 'N1.2', 'C1'),
      report({}),
    ],
  ],
  ['no critic', [proposed('N1', 'N1.1'), report({})]],
  ['no critic', [...answered('N1'), { type: 'ConstraintsAdded' }, report({})]],
])('says "%s" of a report that should not be (%#)', (message, events) =>
  expect(breaches(events)).toEqual([expect.stringContaining(message)]),
);

it('lets an accepted answer take in its parts, and a constraint void them', () => {
  expect(breaches([SPLIT, ...PART, ...answered('N1'), report({})])).toEqual([]);
  expect(
    breaches([SPLIT, ...PART, { type: 'ConstraintsAdded' }, report()]),
  ).toEqual([]);
});

it('lets a claim of an earlier run stay verified', () => {
  const answer = { candidate: { claims: [CLAIM] } };
  const spec = {
    inheritance: { nodes: [{ id: 'N1', parent_id: null, answer }] },
  };
  expect(breaches([{ type: 'RunStarted', spec }, report({})])).toEqual([]);
});

it('does not hold release 0.1.0 to promises that it never made', () =>
  expect(breaches([report({ citations: [] })], false)).toEqual([]));
