import { Guarantee } from '@inquest/contracts';
import { describe, expect, it } from '@jest/globals';
import { auditScope } from './audit';

const RUN = 'run-1';
const LIMITS = {
  max_jobs: 2,
  max_agents: 1,
  max_nodes: 3,
  max_depth: 1,
  max_children: 2,
  max_tokens: 1000,
  max_requests: 3,
};
const ARTIFACT = { id: 'A1', path: 'a.py', text: 'def a():\n    pass\n' };

const event = (type, fields = {}) => ({ type, ...fields, at: 0 });
const started = (on_unknown = 'pause') =>
  event('RunStarted', { spec: { settings: { limits: LIMITS, on_unknown } } });
const applied = (limits) =>
  event('SettingsApplied', { settings: { limits: { ...LIMITS, ...limits } } });
const dispatched = (job_id) => event('JobDispatched', { job_id });
const resumed = (job_id, round) => event('JobResumed', { job_id, round });
const back = (job_id, round = 1, epoch = round) =>
  event('JobReturned', { job_id, round, epoch });
const paused = (reason) => event('RunPaused', { reason, message: 'Why.' });
const split = (node_id, ...child_ids) =>
  event('SplitApproved', { node_id, child_ids });
const reviewed = (verdict, passed = true, candidate_id = 'N1.1') =>
  event('CandidateReviewed', {
    node_id: 'N1',
    review: { verdict },
    receipt: { candidate_id, checks: [{ passed }] },
  });
const finished = (citation = {}) =>
  event('RunFinished', {
    report: {
      claims: [
        {
          id: 'C1',
          citations: [
            {
              artifact_id: 'A1',
              path: 'a.py',
              quote: 'a(): pass',
              ...citation,
            },
          ],
        },
      ],
    },
  });

const requested = event('AttemptRequested', { spec: { budget_id: RUN } });
const claimed = (epoch, round = 1) => event('AttemptClaimed', { round, epoch });
const sending = (request_id) =>
  event('RequestSending', { request_id, estimate_tokens: 400 });
const returned = (request_id, outcome = {}) =>
  event('RequestReturned', {
    request_id,
    outcome: {
      kind: 'reply',
      usage: { input_tokens: 90, output_tokens: 10 },
      ...outcome,
    },
  });
const abandoned = (request_id) => event('RequestAbandoned', { request_id });
const roundFinished = event('RoundFinished');

const reserved = (request_id, tokens = 400, limit = {}) =>
  event('TokensReserved', {
    request_id,
    tokens,
    terms: { limit: { tokens: 1000, requests: 3, ...limit } },
  });
const charged = (request_id, tokens = 100, estimated = false) =>
  event('TokensSettled', { request_id, tokens, estimated });
const released = (request_id) => event('TokensReleased', { request_id });

/** One job reads a file and answers. Streams are keyed by kind and id. */
const healthy = () => ({
  run: [
    started(),
    dispatched('J1'),
    back('J1'),
    reviewed('supported'),
    event('NodeAccepted', { node_id: 'N1', candidate_id: 'N1.1' }),
    event('RunStopped'),
    finished(),
  ],
  J1: [
    requested,
    claimed(1),
    sending('a'),
    returned('a'),
    event('ToolsRan', {
      results: [{ artifacts: [] }, { artifacts: [ARTIFACT] }],
    }),
    sending('b'),
    returned('b'),
    roundFinished,
  ],
  budget: [reserved('a'), charged('a'), reserved('b'), charged('b')],
  delivery: [event('ReportOffered')],
});

function logOf(streams) {
  return Object.entries(streams).flatMap(([name, events]) =>
    events.map((event, index) => ({
      ...(name.startsWith('J')
        ? { kind: 'attempt', stream_id: `${RUN}.${name}` }
        : { kind: name, stream_id: RUN }),
      version: index + 1,
      event,
    })),
  );
}

const broken = (streams, settled = true) =>
  auditScope(logOf(streams), { settled }).map(({ guarantee }) => guarantee);

const step = (type, revision = 1) => event(type, { step_number: 1, revision });

const unserved = { kind: 'fault', unserved: true, usage: null };

// Each case: the guarantee, what happens, and how to make the healthy log show it.
const ALWAYS = [
  [
    'result_once',
    'a step reviewed twice',
    (streams) =>
      (streams.investigation = [
        step('ReviewRequested'),
        step('ReviewFinished'),
        step('ReviewFinished'),
      ]),
  ],
  ['one_report', 'a second report', ({ run }) => run.push(finished())],
  [
    'one_report',
    'work after the report',
    ({ run }) => run.push(event('LeafChosen')),
  ],
  [
    'sent_once',
    'a request id sent twice',
    ({ J1 }) =>
      J1.splice(
        7,
        0,
        event('ToolsRan', { results: [] }),
        sending('b'),
        returned('b'),
      ),
  ],
  [
    'sent_once',
    'a finished request under a new id',
    ({ J1 }) => J1.splice(4, 0, claimed(2), ...J1.splice(5, 2)),
  ],
  [
    'consent_to_resend',
    'a takeover that resends',
    ({ J1 }) => J1.splice(3, 1, claimed(2), abandoned('a')),
  ],
  ['reserved_first', 'no reservation', ({ budget }) => budget.splice(2, 2)],
  [
    'reserved_first',
    'a small reservation',
    ({ budget }) => (budget[0] = reserved('a', 399)),
  ],
  [
    'within_budget',
    'spent tokens ignored',
    ({ budget }) => (budget[2] = reserved('b', 901)),
  ],
  [
    'within_budget',
    'held tokens ignored',
    ({ budget }) => budget.splice(1, 0, reserved('c', 601), released('c')),
  ],
  [
    'within_budget',
    'one request too many',
    ({ budget }) => (budget[2] = reserved('b', 400, { requests: 1 })),
  ],
  [
    'within_quota',
    'a spent allowance ignored',
    ({ budget }) =>
      (budget[2].quota = { daily_tokens: 100, spent: 100, held: 0 }),
  ],
  [
    'reservations_end',
    'a second charge',
    ({ budget }) => budget.push(charged('b')),
  ],
  [
    'reservations_end',
    'a hold after its release',
    ({ budget }) => budget.push(released('c'), reserved('c'), released('c')),
  ],
  [
    'true_charge',
    'another amount',
    ({ budget }) => (budget[1] = charged('a', 99)),
  ],
  [
    'true_charge',
    'a served request released',
    ({ budget }) => (budget[1] = released('a')),
  ],
  [
    'true_charge',
    'an estimate called confirmed',
    ({ J1, budget }) => {
      J1[3] = returned('a', { usage: null });
      budget[1] = charged('a', 400);
    },
  ],
  [
    'true_charge',
    'an unserved request charged',
    ({ J1 }) => (J1[3] = returned('a', unserved)),
  ],
  [
    'true_charge',
    'an unsent request charged',
    ({ budget }) => budget.push(reserved('c'), charged('c')),
  ],
  [
    'current_epoch',
    'an epoch used twice',
    ({ J1 }) => J1.splice(2, 0, claimed(1)),
  ],
  [
    'current_epoch',
    'a claim on another round',
    ({ J1 }) => J1.push(claimed(2)),
  ],
  [
    'current_epoch',
    'work with no claim',
    ({ J1 }) => J1.push(event('ToolsRan', { results: [] })),
  ],
  [
    'current_epoch',
    'a reply from before a takeover',
    ({ J1, run }) => {
      J1.splice(6, 0, claimed(2));
      run[2] = back('J1', 1, 2);
    },
  ],
  [
    'current_epoch',
    'a result from an old epoch',
    ({ J1 }) => J1.splice(2, 0, claimed(2)),
  ],
  ['result_once', 'a result recorded twice', ({ run }) => run.push(back('J1'))],
  ['result_once', 'a result of no round', ({ run }) => run.push(back('J1', 2))],
  ['result_once', 'a round finished twice', ({ J1 }) => J1.push(roundFinished)],
  [
    'within_limits',
    'max_jobs',
    ({ run }) =>
      run.splice(3, 0, dispatched('J2'), back('J2'), dispatched('J3')),
  ],
  [
    'within_limits',
    'max_agents',
    ({ run }) => run.splice(2, 0, dispatched('J2')),
  ],
  [
    'within_limits',
    'max_nodes',
    ({ run }) => run.splice(3, 0, split('N1', 'N2', 'N3'), split('N1', 'N4')),
  ],
  [
    'within_limits',
    'max_depth',
    ({ run }) => run.splice(3, 0, split('N1', 'N2'), split('N2', 'N3')),
  ],
  [
    'within_limits',
    'max_tokens',
    ({ budget }) => (budget[0] = reserved('a', 400, { tokens: 1001 })),
  ],
  [
    'pause_holds',
    'a job while paused',
    ({ run }) => run.splice(1, 0, paused('requested')),
  ],
  [
    'pause_holds',
    'a job while one of two pauses holds',
    ({ run }) =>
      run.splice(
        1,
        0,
        paused('requested'),
        paused('internal_error'),
        event('RunResumed', { reason: 'requested' }),
      ),
  ],
  [
    'pause_holds',
    'a repair after the stop',
    ({ run }) => run.splice(6, 0, resumed('J1', 2)),
  ],
  [
    'reviewed',
    'a review from before a constraint',
    ({ run }) => run.splice(4, 0, event('ConstraintsAdded')),
  ],
  [
    'within_limits',
    'a limit that was lowered',
    ({ run }) => run.splice(1, 0, applied({ max_jobs: 0 })),
  ],
  [
    'reservations_end',
    'a request reserved twice',
    ({ budget }) => budget.unshift(reserved('a')),
  ],
  [
    'result_once',
    'a wait that no attempt had',
    ({ run }) => run.splice(2, 0, event('JobWaiting', { job_id: 'J1' })),
  ],
  ['reviewed', 'no review', ({ run }) => run.splice(3, 1)],
  [
    'reviewed',
    'a review that objects',
    ({ run }) => (run[3] = reviewed('revise')),
  ],
  [
    'reviewed',
    'a failed check',
    ({ run }) => (run[3] = reviewed('supported', false)),
  ],
  [
    'reviewed',
    "another candidate's review",
    ({ run }) => (run[3] = reviewed('supported', true, 'N1.2')),
  ],
  [
    'quotes_seen',
    'an invented quote',
    ({ run }) => (run[6] = finished({ quote: 'b()' })),
  ],
  [
    'quotes_seen',
    'another file',
    ({ run }) => (run[6] = finished({ path: 'b.py' })),
  ],
];

const ONCE_SETTLED = [
  [
    'never_stuck',
    'a step with no analysis',
    (streams) =>
      (streams.investigation = [
        step('AnalysisRequested'),
        step('AnalysisFinished'),
        step('AnalysisRequested', 2),
      ]),
  ],
  ['never_stuck', 'neither report nor pause', ({ run }) => run.splice(5)],
  [
    'never_stuck',
    'a paused run that stopped',
    ({ run }) => run.splice(5, 2, paused('requested'), event('RunStopped')),
  ],
  ['never_stuck', 'an open round', (streams) => (streams.J9 = [requested])],
  [
    'no_lost_command',
    'a job with no attempt',
    ({ run }) => run.splice(3, 0, dispatched('J2')),
  ],
  ['no_lost_command', 'a result never recorded', ({ run }) => run.splice(2, 1)],
  [
    'no_lost_command',
    'a report never offered',
    ({ delivery }) => delivery.pop(),
  ],
  ['reservations_end', 'an open hold', ({ budget }) => budget.pop()],
  [
    'reservations_end',
    'a waiting reservation',
    ({ budget }) =>
      budget.push(event('ReservationQueued', { request_id: 'c' })),
  ],
  [
    'true_charge',
    'late usage ignored',
    ({ J1, budget }) => {
      J1[6] = abandoned('b');
      J1.push(event('LateUsageReported', { request_id: 'b', tokens: 7 }));
      budget[3] = charged('b', 400, true);
    },
  ],
];

function changed(change) {
  const streams = healthy();
  change(streams);
  return streams;
}

describe('auditScope', () => {
  it('passes a healthy log, in any order', () => {
    expect(auditScope(logOf(healthy()).reverse(), { settled: true })).toEqual(
      [],
    );
  });

  it.each([
    [
      'unknown events and streams',
      (streams) => {
        for (const events of Object.values(streams)) events.push(event('New'));
        streams.other = [event('RunFinished'), event('RunFinished')];
      },
    ],
    ['accounting after the report', ({ run }) => run.push(...run.splice(2, 1))],
    [
      'a limit that was raised',
      ({ run, budget }) => {
        run.splice(3, 0, applied({ max_tokens: 2000 }));
        budget[2] = reserved('b', 1900, { tokens: 2000 });
      },
    ],
    [
      'a quote that was inherited',
      ({ run }) => {
        run[0].spec.inheritance = {
          nodes: [],
          artifacts: [{ ...ARTIFACT, id: 'A0' }],
        };
        run[6] = finished({ artifact_id: 'A0' });
      },
    ],
    [
      'a rival that was not selected',
      ({ run }) => run.splice(4, 0, reviewed('not_selected', false, 'N1.2')),
    ],
    ['an explained pause', ({ run }) => run.splice(5, 2, paused('requested'))],
    [
      'a release of what was not served',
      ({ J1, budget }) => {
        J1[3] = returned('a', unserved);
        budget[1] = released('a');
      },
    ],
    [
      'a reservation that reaches the limit',
      ({ budget }) => (budget[2] = reserved('b', 900)),
    ],
  ])('passes %s', (_, change) => {
    expect(broken(changed(change))).toEqual([]);
  });

  it.each(ALWAYS)('finds %s broken by %s', (guarantee, _, change) => {
    expect(broken(changed(change), false)).toContain(guarantee);
  });

  it.each(ONCE_SETTLED)(
    'finds %s broken by %s, once settled',
    (guarantee, _, change) => {
      expect(broken(changed(change), false)).toEqual([]);
      expect(broken(changed(change))).toEqual([guarantee]);
    },
  );

  it('names the event after a gap', () => {
    const log = logOf(healthy()).filter(
      ({ event }) => event.type !== 'RunStopped',
    );
    expect(auditScope(log, { settled: true })).toMatchObject([
      { guarantee: 'whole_log', kind: 'run', stream_id: RUN, version: 7 },
    ]);
  });

  it('has a case for every guarantee, above or in claims.test.ts', () => {
    const tested = [...ALWAYS, ...ONCE_SETTLED].map(([guarantee]) => guarantee);
    expect(
      new Set([...tested, 'whole_log', 'answer_kept', 'truly_verified']),
    ).toEqual(new Set(Guarantee.options));
  });
});

describe('going on past an unknown outcome', () => {
  function retried(times, on_unknown, ...choices) {
    const run = [started(on_unknown), dispatched('J1')];
    const J1 = [requested];
    for (let round = 1; round <= times; round++) {
      run.push(
        back('J1', round),
        ...choices.map((choice) => event('RunResumed', { choice })),
        resumed('J1', round + 1),
      );
      J1.push(
        claimed(round, round),
        sending(`r${round}`),
        abandoned(`r${round}`),
        roundFinished,
        event('AttemptResumed', { round: round + 1 }),
      );
    }
    return broken({ run, J1 }, false).includes('consent_to_resend');
  }

  it('needs that very choice', () => {
    expect(retried(3, 'pause', 'retry_unknown')).toBe(false);
    expect(retried(1, 'pause', 'resume')).toBe(true);
    expect(retried(1, 'finish')).toBe(true);
  });

  it('happens twice at most on consent given up front', () => {
    expect(retried(2, 'retry')).toBe(false);
    expect(retried(3, 'retry')).toBe(true);
  });
});
