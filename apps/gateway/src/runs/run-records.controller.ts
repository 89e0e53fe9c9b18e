import {
  AttemptsQuery,
  attemptStream,
  AttemptView,
  BudgetView,
  EventsQuery,
  EventView,
  pageOf,
  runStream,
  type Page,
} from '@inquest/contracts';
import { EventStore } from '@inquest/event-store';
import { attempts, type Attempt } from '@inquest/rules/attempt';
import { budgets } from '@inquest/rules/budget';
import {
  attemptIdFor,
  attemptView,
  budgetSummary,
  journalThen,
  reservationViews,
  type Job,
  type Run,
} from '@inquest/rules/run';
import { Folds } from '@inquest/service';
import { Controller, Query, Res } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { Response } from 'express';
import { EventFeed } from '../events/event-feed';
import { Reads } from '../http/openapi';
import { Id } from '../http/parameters';
import { RunReader } from './run-reader';

@ApiTags('Runs')
@Controller('v1/runs/:id')
export class RunRecordsController {
  constructor(
    private readonly reader: RunReader,
    private readonly folds: Folds,
    private readonly store: EventStore,
    private readonly feed: EventFeed,
  ) {}

  @Reads('events', {
    summary:
      "A run's events: a page, or with `Accept: text/event-stream` live until its report",
    returns: pageOf(EventView),
  })
  async events(
    @Id() id: string,
    @Query({ schema: EventsQuery }) query: EventsQuery,
    @Res() response: Response,
  ) {
    await this.reader.load(id);
    const hasEnded = async () =>
      (await this.reader.load(id)).state.report !== undefined;
    await this.feed.serve({ stream: runStream, id, hasEnded }, query, response);
  }

  @Reads('budget', {
    summary: 'What a run has used, with every reservation',
    returns: BudgetView,
  })
  async budget(@Id() id: string): Promise<BudgetView> {
    const { state: run } = await this.reader.load(id);
    const { state: budget } = await this.folds.load(budgets, id);
    return {
      ...budgetSummary(run, budget, await this.reader.unreportedTime(run)),
      reservations: reservationViews(budget),
    };
  }

  @Reads('attempts', {
    summary: 'Every job of a run, now or as it once stood',
    returns: pageOf(AttemptView),
  })
  async attempts(
    @Id() id: string,
    @Query({ schema: AttemptsQuery }) { at }: AttemptsQuery,
  ): Promise<Page<AttemptView>> {
    const run =
      at === undefined
        ? (await this.reader.load(id)).state
        : await this.reader.loadAt(id, at);
    const views = Object.values(run.jobs).map(async (job) =>
      attemptView(
        run,
        job,
        at === undefined
          ? (await this.folds.load(attempts, attemptIdFor(run, job.id))).state
          : await this.attemptThen(run, job),
      ),
    );
    return { items: await Promise.all(views), next_cursor: null };
  }

  private async attemptThen(run: Run, job: Job): Promise<Attempt> {
    const id = attemptIdFor(run, job.id);
    const journal = await this.store.read(attemptStream, id);
    return journalThen(
      run,
      job,
      journal.map(({ event }) => event),
    ).reduce(
      (attempt, event) => attempts.evolve(attempt, event),
      attempts.initial(id),
    );
  }
}
