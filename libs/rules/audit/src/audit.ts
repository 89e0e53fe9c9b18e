import type { Breach } from '@inquest/contracts';
import { auditAcceptances } from './acceptances';
import { auditCharges } from './charges';
import { auditClaims } from './claims';
import { auditEnding } from './ending';
import { auditEpochs } from './epochs';
import { auditLedger } from './ledger';
import { auditGraphLimits, auditJobLimits, auditSpendLimits } from './limits';
import { breach, Logged, streamsOf, type Breaches, type Scope } from './log';
import { auditQuotas } from './quotas';
import { auditQuotes } from './quotes';
import { auditRequests } from './requests';
import { auditConsent, auditRounds, auditWaits } from './rounds';
import { auditSteps } from './steps';

export type { Logged };

/**
 * Checks inquest's promises against all the events of one run or investigation, as of one moment.
 * It knows the events' schemas and nothing of the rules that wrote them, so it can find those
 * wrong. It relies on no order between streams and on no clock, and skips what it does not know.
 *
 * `settled`: no message or queued attempt of the scope is outstanding.
 */
export function auditScope(
  log: readonly Logged[],
  { settled }: { settled: boolean },
): Breach[] {
  const scope: Scope = {
    runs: streamsOf(log, 'run'),
    investigations: streamsOf(log, 'investigation'),
    attempts: streamsOf(log, 'attempt'),
    budgets: streamsOf(log, 'budget'),
    deliveries: streamsOf(log, 'delivery'),
    settled,
  };
  return [
    ...auditVersions(log),
    ...auditSpending(scope),
    ...auditQuotas(log),
    ...auditRuns(scope),
    ...auditSteps(scope),
  ];
}

function* auditVersions(log: readonly Logged[]): Breaches {
  for (const kind of new Set(log.map(({ kind }) => kind))) {
    for (const stream of streamsOf(log, kind).values()) {
      const odd = stream.find(({ version }, index) => version !== index + 1);
      if (odd)
        yield breach('whole_log', odd, 'A version is missing or repeated.');
    }
  }
}

/** These hold whoever asked for the attempts. */
function* auditSpending(scope: Scope): Breaches {
  for (const attempt of scope.attempts.values()) {
    yield* auditEpochs(attempt, scope);
    yield* auditRequests(attempt);
  }
  for (const budget of scope.budgets.values())
    yield* auditLedger(budget, scope);
  yield* auditCharges(scope);
}

function* auditRuns(scope: Scope): Breaches {
  for (const run of scope.runs.values()) {
    yield* auditEnding(run, scope);
    yield* auditRounds(run, scope);
    yield* auditWaits(run, scope);
    yield* auditConsent(run, scope);
    yield* auditJobLimits(run);
    yield* auditGraphLimits(run);
    yield* auditSpendLimits(run, scope);
    yield* auditAcceptances(run);
    yield* auditQuotes(run, scope);
    yield* auditClaims(run, scope);
  }
}
