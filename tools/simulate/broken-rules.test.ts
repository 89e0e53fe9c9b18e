import { attempts, Journal } from '@inquest/rules/attempt';
import { budgets } from '@inquest/rules/budget';
import { runs } from '@inquest/rules/run';
import { afterEach, expect, it, jest } from '@jest/globals';
import { Ledger } from './ledger';
import { Model } from './model';
import { Queue } from './queue';
import { simulate } from './simulate';
import { World } from './world';

const MAX_SEED = 500;

afterEach(() => jest.restoreAllMocks());

/** Puts `broken(real, ...arguments)` in a method's place. */
const replacing = (owner, name, broken) => () => {
  const real = owner[name];
  jest.spyOn(owner, name).mockImplementation(function (...given) {
    return broken.call(this, real.bind(this), ...given);
  });
};

/** The decider is shown a state or a command in which its check finds nothing. */
const misleading = (decider, type, mislead) =>
  replacing(decider, 'decide', (decide, state, command, now) => {
    const seen = !type || command.type === type ? mislead(state, command) : {};
    return decide(seen.state ?? state, seen.command ?? command, now);
  });

const changingJob = (change) =>
  misleading(runs, 'RecordRound', (run, { result }) => {
    const id = result.attempt_id.split('.')[1];
    const job = { ...run.jobs[id], ...change(result) };
    return { state: { ...run, jobs: { ...run.jobs, [id]: job } } };
  });

const changingReport = (change) =>
  replacing(runs, 'decide', (decide, ...given) => {
    const decision = decide(...given);
    for (const { report } of decision.events ?? [])
      if (report) Object.assign(report, change(report));
    return decision;
  });

const verifying = (isChosen) =>
  changingReport(({ claims }) => ({
    claims: claims.map((claim) =>
      isChosen(claim)
        ? { ...claim, status: 'verified', objection: undefined }
        : claim,
    ),
  }));

const withLimit = (unit) =>
  misleading(budgets, 'ReserveTokens', (_, command) => {
    const { limit, keep_free } = command.terms;
    const terms = { limit, keep_free: { ...keep_free, [unit]: -Infinity } };
    return { command: { ...command, terms } };
  });

const orderingLine = (change) =>
  replacing(Queue.prototype, 'first', (first, rows) => {
    const seen = rows.map((row) => ({ ...row, ...change(row), row }));
    return first(seen)?.row;
  });

// Each case: the break, what the simulator must say of it, a seed that shows it, and how it is made.
const BREAKS = [
  [
    "a planner that takes any round's result",
    /^result_once.*recorded again/,
    13,
    changingJob(({ round }) => ({ round })),
  ],
  [
    'a planner that takes a result for a job that is back',
    /^result_once.*recorded again/,
    10,
    changingJob(() => ({ status: 'out' })),
  ],
  [
    'a planner that forgets a pause',
    /^pause_holds/,
    2,
    misleading(runs, 'RecordRound', (run) => ({
      state: { ...run, pauses: [] },
    })),
  ],
  [
    'an inbox that lets duplicates in',
    /^result_once.*wait/,
    8,
    replacing(World.prototype, 'isDuplicate', () => false),
  ],
  [
    'an attempt that takes any epoch for the current one',
    /^current_epoch/,
    1,
    misleading(attempts, undefined, (attempt, { claim }) => ({
      state: { ...attempt, epoch: claim?.epoch ?? attempt.epoch },
    })),
  ],
  [
    'a driver that sends before it has saved',
    /before it was in the journal/,
    1,
    replacing(Journal.prototype, 'save', async function (save, entry) {
      return entry?.type === 'SendRequest' ? this.note(entry) : save(entry);
    }),
  ],
  [
    'an executor that loses a Retry-After',
    /before its Retry-After/,
    13,
    replacing(Model.prototype, 'answer', (answer, ...given) => ({
      ...answer(...given),
      retry_after_ms: undefined,
    })),
  ],
  [
    'a ledger that reserves a request again',
    /^reservations_end/,
    5,
    misleading(budgets, 'ReserveTokens', (budget, { request_id }) => {
      const reservations = new Map(budget.reservations);
      reservations.delete(request_id);
      return { state: { reservations } };
    }),
  ],
  [
    'a ledger that passes max_tokens',
    /^within_budget.*tokens to/,
    7,
    withLimit('tokens'),
  ],
  [
    'a ledger that passes max_requests',
    /^within_budget.*requests to/,
    10,
    withLimit('requests'),
  ],
  [
    "a ledger that overlooks a key's spending",
    /^within_quota/,
    14,
    replacing(Ledger.prototype, 'quotaFor', (quotaFor, request_id) => {
      const quota = quotaFor(request_id);
      return quota && { ...quota, spent: 0 };
    }),
  ],
  [
    'a queue that does not count the slots of a key',
    /held fewer/,
    5,
    orderingLine(({ has_slot, payer }) => ({ payer: has_slot ? '' : payer })),
  ],
  [
    'a queue that forgets which key it served last',
    /longer without/,
    5,
    orderingLine(() => ({ served_at: 0 })),
  ],
  [
    "a queue that serves a key's oldest attempt first",
    /passed once already/,
    5,
    orderingLine(() => ({ turn_at: 0 })),
  ],
  [
    'a partial report with no answer',
    /^answer_kept.*no answer/,
    5,
    changingReport(({ phase }) => (phase === 'partial' ? { answer: '' } : {})),
  ],
  [
    'a report that loses the accepted parts',
    /^answer_kept.*leaves out/,
    5,
    changingReport(({ claims }) => ({
      claims: claims.filter(({ node_id }) => node_id === 'N1'),
    })),
  ],
  [
    'a report that calls an uncited claim verified',
    /^truly_verified.*cites nothing/,
    94,
    verifying(({ analytical }) => analytical),
  ],
  [
    'a report that calls a disputed claim verified',
    /^truly_verified.*is disputed/,
    59,
    verifying(({ objection }) => objection),
  ],
  [
    'a report that calls a stale claim verified',
    /^truly_verified.*has changed/,
    18,
    verifying(({ status }) => status === 'stale'),
  ],
  [
    'a report that calls an unreviewed claim verified',
    /^truly_verified.*no critic/,
    5,
    verifying(
      ({ status, objection }) => status === 'provisional' && !objection,
    ),
  ],
];

// A change of the rules changes what a seed does. If a case gets slow, pin the seed that it prints.
it.each(BREAKS)(
  'the simulator catches %s',
  async (name, complaint, pinned, breakRule) => {
    breakRule();
    const catches = async (seed) =>
      (await simulate(seed)).breaches.some((breach) => complaint.test(breach));
    if (await catches(pinned)) return;
    let seed = 1;
    while (seed <= MAX_SEED && !(await catches(seed))) seed++;
    expect(seed).toBeLessThanOrEqual(MAX_SEED);
    process.stderr.write(`Seed ${seed} now catches ${name}.\n`);
  },
  120_000,
);
