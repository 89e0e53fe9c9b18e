import { Refused, unlessDeleted } from '@inquest/contracts';
import { investigations } from '@inquest/rules/investigation';
import { runNotStarted, runs, type Run } from '@inquest/rules/run';
import {
  sessions,
  threads,
  type Session,
  type Situation,
} from '@inquest/rules/session';
import { Folds } from '@inquest/service';
import { Injectable } from '@nestjs/common';

const SETTLE_MS = 8000;

@Injectable()
export class Situations {
  constructor(private readonly folds: Folds) {}

  /** Waits out the moments in which a run is about to start, report, or hand over to another. */
  async of(session_id: string): Promise<Situation> {
    const session = await this.session(session_id);
    const latest = session.run_ids.at(-1);
    const run =
      latest === undefined
        ? undefined
        : await this.run(latest).catch(unlessDeleted);
    const next_run_id = run?.next_run_id;
    if (next_run_id) {
      const { state } = await this.folds.waitFor(
        sessions,
        session_id,
        ({ run_ids }) => run_ids.at(-1) !== latest,
        AbortSignal.timeout(SETTLE_MS),
      );
      if (state.run_ids.at(-1) !== latest) return this.of(session_id);
    }
    const held =
      session.held_run_id &&
      (await this.folds.load(threads, session.held_run_id).catch(unlessDeleted))
        ?.state.problem;
    return { session, run, held_problem: held };
  }

  async run(id: string): Promise<Run> {
    const { state: run } = await this.folds.waitFor(
      runs,
      id,
      ({ spec, stop, report }) => Boolean(spec && (!stop || report)),
      AbortSignal.timeout(SETTLE_MS),
    );
    if (run.spec) return run;
    throw new Refused(runNotStarted(id));
  }

  /** Once its investigation is deleted, its next step begins another. */
  private async session(id: string): Promise<Session> {
    const { state } = await this.folds.load(sessions, id);
    if (!state.investigation_id) return state;
    const kept = await this.folds
      .load(investigations, state.investigation_id)
      .catch(unlessDeleted);
    return kept ? state : { ...state, investigation_id: undefined };
  }
}
