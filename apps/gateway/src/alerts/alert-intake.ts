import { Bus } from '@inquest/bus';
import {
  isOutage,
  isRefusal,
  Refused,
  startRun,
  type Alert,
  type AlertOutcome,
} from '@inquest/contracts';
import {
  alertCaps,
  alertProblem,
  episodeOf,
  firingAlertOf,
  ruleFor,
  type AlertRule,
} from '@inquest/rules/chat';
import { admitIncoming } from '@inquest/rules/session';
import { ServiceContext, Streams } from '@inquest/service';
import { Metrics } from '@inquest/telemetry';
import { Injectable } from '@nestjs/common';
import { OperatorIntegrations } from '../hooks/operator';
import { digest } from '../http/parameters';

/** Starts one run for each episode of an alert, within its rule's cap. */
@Injectable()
export class AlertIntake {
  private readonly taken;

  constructor(
    private readonly context: ServiceContext,
    private readonly streams: Streams,
    private readonly bus: Bus,
    private readonly operator: OperatorIntegrations,
    metrics: Metrics,
  ) {
    this.taken = metrics.counter({
      name: 'inquest_alerts_total',
      help: 'Alerts in notifications, repeats included, by what came of them.',
      labelNames: ['outcome'],
    });
  }

  /** One alert's failure holds up no other. It is thrown last, so that the sender tries again. */
  async take(alerts: Alert[]): Promise<AlertOutcome[]> {
    const outcomes: AlertOutcome[] = [];
    const failures: unknown[] = [];
    for (const alert of alerts) {
      try {
        const outcome = await this.takeOne(alert);
        outcomes.push({ fingerprint: alert.fingerprint, ...outcome });
        this.taken.inc({ outcome: outcome.outcome });
      } catch (error) {
        failures.push(error);
        this.taken.inc({ outcome: 'failed' });
      }
    }
    const over_cap = outcomes.filter(({ outcome }) => outcome === 'over_cap');
    if (over_cap.length + failures.length > 0)
      this.context.log.warn(
        {
          over_cap: over_cap.length,
          failed: failures.length,
          err: failures[0],
        },
        'Some alerts started no run',
      );
    // Alertmanager tries again after a 5xx alone.
    if (failures.length > 0) throw failures.find(isOutage) ?? failures[0];
    return outcomes;
  }

  private async takeOne(
    alert: Alert,
  ): Promise<Omit<AlertOutcome, 'fingerprint'>> {
    if (alert.status === 'resolved') return { outcome: 'resolved' };
    const rule = ruleFor(alert, this.operator.integrations.alerts);
    if (!rule) return { outcome: 'no_rule' };
    try {
      const run_id = await this.start(alert, rule);
      return { outcome: 'run', rule: rule.name, run_id };
    } catch (error) {
      if (!isRefusal(error, 'too_many_runs', 'allowance_spent')) throw error;
      return { outcome: 'over_cap', rule: rule.name };
    }
  }

  private async start(alert: Alert, rule: AlertRule): Promise<string> {
    const { name, max_runs_per_hour, model, mode, budget, on_unknown } = rule;
    const episode = episodeOf(alert);
    // An episode's annotations change while it lasts, so they are no part of the fingerprint.
    const key = digest('alert', episode);
    const idempotency = { key, fingerprint: key };
    if (!(await this.streams.isRepeat(idempotency)))
      await this.streams.execute(alertCaps, name, {
        type: 'AdmitEpisode',
        episode,
        max_runs_per_hour,
      });
    const problem = alertProblem(alert);
    const { input: asked } = await admitIncoming({
      problem,
      model,
      mode,
      budget,
    });
    const startWith = (since?: string) =>
      this.operator.actAs(
        `alert:${name}`,
        rule,
        (workspace_id, more_workspace_ids) =>
          this.bus.call(startRun, {
            body: {
              ...asked,
              on_unknown,
              live: rule.live,
              since,
              workspace_id,
              more_workspace_ids,
            },
            alert: firingAlertOf(alert),
            destinations: rule.deliver_to,
            idempotency,
          }),
      );
    const { run_id } = await startWith(rule.since).catch((err: unknown) => {
      // An alert is still worth a run in a folder that has no history.
      if (!(err instanceof Refused && err.refusal.field === 'since')) throw err;
      this.context.log.warn(
        { rule: name, reason: err.message },
        "An alert's run has no commits",
      );
      return startWith();
    });
    return run_id;
  }
}
