import {
  FinalPhase,
  investigationStream,
  pageOf,
  RecentQuery,
  reportIdOf,
  runStream,
  Summary,
  type Page,
} from '@inquest/contracts';
import { cursorAfter, Listings, type ListingRow } from '@inquest/event-store';
import { deliveries, deliveryStatus } from '@inquest/rules/delivery';
import { Folds } from '@inquest/service';
import { Controller, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Reads } from '../http/openapi';
import { InvestigationSummaries } from '../investigations/investigation-summaries';
import { runSummary } from '../runs/run-summary';

/** Delivery is in no listing, so a page of unread reports is sifted from this many rows. */
const SIFTED_ROWS = 500;

@ApiTags('Runs', 'Investigations')
@Controller('v1/recent')
export class RecentController {
  constructor(
    private readonly listings: Listings,
    private readonly summaries: InvestigationSummaries,
    private readonly folds: Folds,
  ) {}

  @Reads('', {
    summary: 'Runs and investigations together, newest first',
    returns: pageOf(Summary),
  })
  async list(
    @Query({ schema: RecentQuery }) query: RecentQuery,
  ): Promise<Page<Summary>> {
    const { kind = [runStream.kind, investigationStream.kind] } = query;
    const { unread, limit, cursor } = query;
    const page = await this.listings.page(
      { kind, status: query.phase, words: query.q?.split(/\s+/) },
      { cursor, limit: unread ? SIFTED_ROWS : limit },
    );
    const investigationSummary = await this.summaries.among(page.items);
    const all = await Promise.all(
      page.items.map(async (row) =>
        row.kind === runStream.kind
          ? this.runWithUnread(row)
          : investigationSummary(row),
      ),
    );
    const found = all.filter(
      (item) => !unread || ('unread' in item && item.unread),
    );
    const last = found.length > limit ? found[limit - 1] : undefined;
    return {
      items: found.slice(0, limit),
      next_cursor: last
        ? cursorAfter({ id: last.id, created_at: new Date(last.created_at) })
        : page.next_cursor,
    };
  }

  private async runWithUnread(row: ListingRow): Promise<Summary> {
    if (!FinalPhase.safeParse(row.status).success) return runSummary(row);
    const { state } = await this.folds.load(deliveries, reportIdOf(row.id));
    const unread = deliveryStatus(state) !== 'acknowledged';
    return { ...runSummary(row), unread };
  }
}
