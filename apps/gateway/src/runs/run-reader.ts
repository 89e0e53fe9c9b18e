import { Bus } from '@inquest/bus';
import {
  measureAttempts,
  Refused,
  reportIdOf,
  type Interval,
  type Phase,
  type ReportView,
  type RunView,
} from '@inquest/contracts';
import { Database, queueAround } from '@inquest/event-store';
import { placeInLine } from '@inquest/rules/access';
import { budgets } from '@inquest/rules/budget';
import { deliveries, deliveryStatus } from '@inquest/rules/delivery';
import { memories, memoryView } from '@inquest/rules/memory';
import {
  attemptIdFor,
  jobsOut,
  noSuchRun,
  runNotStarted,
  runs,
  runView,
  whySkipped,
  type Run,
} from '@inquest/rules/run';
import { Folds, type Folded } from '@inquest/service';
import { Injectable } from '@nestjs/common';
import { requireVersion } from '../http/version';

const MEASURE_TIMEOUT_MS = 500;
/** How long a command waits for the planner to begin the run that it has asked for. */
export const START_SECONDS = 15;

/** Reads runs by folding their streams, so a caller always sees their own write. */
@Injectable()
export class RunReader {
  constructor(
    private readonly folds: Folds,
    private readonly bus: Bus,
    private readonly database: Database,
  ) {}

  async load(id: string): Promise<Folded<Run>> {
    return existing(await this.folds.load(runs, id));
  }

  async view(id: string): Promise<RunView> {
    return this.overlaid(await this.load(id));
  }

  /** The run once it passes the test, which only a change of phase can bring about, or as it stands at the signal. */
  async viewWhen(
    id: string,
    test: (run: Run) => boolean,
    signal: AbortSignal,
  ): Promise<RunView> {
    return this.overlaid(
      existing(
        await this.folds.waitFor(
          runs,
          id,
          (run) => !run.spec || test(run),
          signal,
          'running' satisfies Phase,
        ),
      ),
    );
  }

  /** The session has recorded the run; the planner is about to. */
  async viewOnceStarted(id: string, signal: AbortSignal): Promise<RunView> {
    const { state, version } = await this.folds.waitFor(
      runs,
      id,
      (run) => run.spec !== undefined,
      signal,
    );
    if (version > 0)
      return { ...runView(state, version), memory: memoryView(state) };
    throw new Refused(runNotStarted(id));
  }

  async loadAt(id: string, at: number): Promise<Run> {
    const latest = await this.load(id);
    requireVersion(at, latest.version);
    return (await this.folds.loadAt(runs, id, at)).state;
  }

  async viewAt(id: string, at: number): Promise<RunView> {
    return runView(await this.loadAt(id, at), at);
  }

  /** The time of the jobs that are out. A run can be read without an executor, and then has none. */
  async unreportedTime(run: Run): Promise<Interval[]> {
    const attempt_ids = jobsOut(run).map(({ id }) => attemptIdFor(run, id));
    if (run.report || attempt_ids.length === 0) return [];
    return this.bus
      .call(
        { ...measureAttempts, timeout_ms: MEASURE_TIMEOUT_MS },
        { attempt_ids },
      )
      .catch(() => []);
  }

  async report(id: string): Promise<ReportView> {
    const { report } = (await this.load(id)).state;
    if (!report) {
      throw new Refused({
        code: 'report_not_ready',
        message: `Run ${id} has not ended, so it has no report yet.`,
      });
    }
    return {
      ...report,
      delivery: deliveryStatus(
        (await this.folds.load(deliveries, report.id)).state,
      ),
    };
  }

  private async overlaid({
    state: run,
    version,
  }: Folded<Run>): Promise<RunView> {
    const [budget, intervals, delivery, memory, queue] = await Promise.all([
      this.folds.load(budgets, run.id),
      this.unreportedTime(run),
      run.report && this.folds.load(deliveries, reportIdOf(run.id)),
      run.report && !whySkipped(run)
        ? this.folds.load(memories, run.id)
        : undefined,
      run.report ? [] : queueAround(this.database, run.id),
    ]);
    return {
      ...runView(run, version, {
        budget: budget.state,
        intervals,
        delivery: delivery?.state,
      }),
      memory: memoryView(run, memory?.state),
      queue_place: placeInLine(queue, run.id),
    };
  }
}

function existing(folded: Folded<Run>): Folded<Run> {
  if (folded.version > 0) return folded;
  throw new Refused(noSuchRun(folded.state.id));
}
