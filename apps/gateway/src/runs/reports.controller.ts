import { Bus } from '@inquest/bus';
import {
  Acknowledgement,
  checkCitations,
  commandCall,
  deliveryStream,
  FinalPhase,
  isRefusal,
  pageOf,
  PageQuery,
  Refused,
  ReportView,
  runIdOf,
  runStream,
  Verification,
  type Idempotency,
  type Page,
} from '@inquest/contracts';
import { Listings } from '@inquest/event-store';
import {
  citationsToVerify,
  runSpecOf,
  verification,
  verifiedText,
} from '@inquest/rules/run';
import { Controller, Query, Res } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { Response } from 'express';
import { Acts, Reads } from '../http/openapi';
import { Id, IdempotencyKey } from '../http/parameters';
import { sendReport } from '../http/send-report';
import { RunReader } from './run-reader';

const commandDelivery = commandCall(deliveryStream);

@ApiTags('Reports')
@Controller('v1')
export class ReportsController {
  constructor(
    private readonly bus: Bus,
    private readonly reader: RunReader,
    private readonly listings: Listings,
  ) {}

  @Reads('runs/:id/report', {
    summary: "A run's report, as JSON or `text/markdown`",
    returns: ReportView,
  })
  async get(@Id() id: string, @Res() response: Response): Promise<void> {
    sendReport(response, await this.reader.report(id));
  }

  @Acts('runs/:id/verify', {
    summary: "Check a report's citations against the files as they are now",
    returns: Verification,
  })
  async verify(@Id() id: string): Promise<Verification> {
    const report = await this.reader.report(id);
    const { state: run } = await this.reader.load(id);
    const { workspace } = runSpecOf(run);
    const citations = citationsToVerify(run, report);
    const found = verification(
      report,
      await this.bus.call(checkCitations, { workspace, citations }),
    );
    if (found.stale === 0) return found;
    return { ...found, display_text: verifiedText(run, report, found) };
  }

  @Acts('reports/:id/ack', {
    summary: 'Say that a report has reached its reader',
    returns: Acknowledgement,
  })
  async acknowledge(
    @Id() id: string,
    @IdempotencyKey() idempotency?: Idempotency,
  ): Promise<Acknowledgement> {
    const report = await this.reader
      .report(runIdOf(id))
      .catch((error: unknown) => {
        if (!isRefusal(error, 'not_found', 'report_not_ready')) throw error;
      });
    if (report?.id !== id)
      throw new Refused({
        code: 'not_found',
        message: `There is no report ${id}.`,
      });
    await this.bus.call(commandDelivery, {
      id,
      command: { type: 'AcknowledgeReport' },
      idempotency,
    });
    return { id, delivery: 'acknowledged' };
  }

  @Reads('sessions/:id/reports', {
    summary: "A session's reports, newest first",
    returns: pageOf(ReportView),
  })
  async ofSession(
    @Id() session_id: string,
    @Query({ schema: PageQuery }) query: PageQuery,
  ): Promise<Page<ReportView>> {
    const page = await this.listings.page(
      { kind: runStream.kind, session_id, status: FinalPhase.options },
      query,
    );
    return {
      ...page,
      items: await Promise.all(
        page.items.map(({ id }) => this.reader.report(id)),
      ),
    };
  }
}
