import { Bus } from '@inquest/bus';
import {
  EventsQuery,
  EventView,
  ForkBody,
  forkInvestigation,
  InvestigationQuery,
  InvestigationReport,
  investigationStream,
  InvestigationSummary,
  InvestigationView,
  pageOf,
  PageQuery,
  type Idempotency,
  type Page,
} from '@inquest/contracts';
import { Listings } from '@inquest/event-store';
import {
  investigationPhase,
  isAnswered,
  writeUp,
} from '@inquest/rules/investigation';
import { Body, Controller, Query, Res } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { Response } from 'express';
import { EventFeed } from '../events/event-feed';
import { Acts, Reads } from '../http/openapi';
import { Id, IdempotencyKey } from '../http/parameters';
import { sendReport } from '../http/send-report';
import { InvestigationReader } from './investigation-reader';
import { InvestigationSummaries } from './investigation-summaries';

@ApiTags('Investigations')
@Controller('v1/investigations')
export class InvestigationsController {
  constructor(
    private readonly bus: Bus,
    private readonly reader: InvestigationReader,
    private readonly listings: Listings,
    private readonly summaries: InvestigationSummaries,
    private readonly feed: EventFeed,
  ) {}

  @Reads('', {
    summary: 'Investigations, newest first',
    returns: pageOf(InvestigationSummary),
  })
  async list(
    @Query({ schema: PageQuery }) query: PageQuery,
  ): Promise<Page<InvestigationSummary>> {
    const page = await this.listings.page(
      { kind: investigationStream.kind },
      query,
    );
    const summaryOf = await this.summaries.among(page.items);
    return { ...page, items: page.items.map(summaryOf) };
  }

  @Reads(':id', {
    summary: 'An investigation, now or as it once stood',
    returns: InvestigationView,
  })
  get(
    @Id() id: string,
    @Query({ schema: InvestigationQuery }) { at }: InvestigationQuery,
  ): Promise<InvestigationView> {
    return this.reader.view(id, at);
  }

  @Reads(':id/report', {
    summary: "An investigation's write-up, as JSON or `text/markdown`",
    returns: InvestigationReport,
  })
  async report(@Id() id: string, @Res() response: Response): Promise<void> {
    const view = await this.reader.view(id);
    const report = { id, phase: view.phase, display_text: writeUp(view) };
    sendReport(response, report);
  }

  @Reads(':id/events', {
    summary:
      "An investigation's events: a page, or with `Accept: text/event-stream` live until it concludes",
    returns: pageOf(EventView),
  })
  async events(
    @Id() id: string,
    @Query({ schema: EventsQuery }) query: EventsQuery,
    @Res() response: Response,
  ) {
    await this.reader.load(id);
    const hasEnded = async () => {
      const { state } = await this.reader.load(id);
      return (
        investigationPhase(state) === 'concluded' &&
        state.entries.every(isAnswered) &&
        state.challenges.every(({ outcome }) => outcome)
      );
    };
    await this.feed.serve(
      { stream: investigationStream, id, hasEnded },
      query,
      response,
    );
  }

  @Acts(':id/fork', {
    summary: 'Copy an investigation up to a step',
    returns: InvestigationView,
    status: 201,
  })
  async fork(
    @Id() id: string,
    @Body({ schema: ForkBody }) { at_step }: ForkBody,
    @Res({ passthrough: true }) response: Response,
    @IdempotencyKey() idempotency?: Idempotency,
  ): Promise<InvestigationView> {
    const fork = await this.bus.call(forkInvestigation, {
      id,
      at_step,
      idempotency,
    });
    response.location(`/v1/investigations/${fork.id}`);
    return this.reader.view(fork.id);
  }
}
