import {
  investigationStream,
  pageOf,
  PageQuery,
  runStream,
  Summary,
  type Page,
} from '@inquest/contracts';
import { Listings } from '@inquest/event-store';
import { Controller, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Reads } from '../http/openapi';
import { summaryOf } from '../runs/runs.controller';
import { investigationSummary } from './investigations.controller';

@ApiTags('Runs', 'Investigations')
@Controller('v1/recent')
export class RecentController {
  constructor(private readonly listings: Listings) {}

  @Reads('', {
    summary: 'Runs and investigations together, newest first',
    returns: pageOf(Summary),
  })
  async list(
    @Query({ schema: PageQuery }) query: PageQuery,
  ): Promise<Page<Summary>> {
    const page = await this.listings.page(
      { kind: [runStream.kind, investigationStream.kind] },
      query,
    );
    const items = page.items.map((row) =>
      row.kind === runStream.kind ? summaryOf(row) : investigationSummary(row),
    );
    return { ...page, items };
  }
}
