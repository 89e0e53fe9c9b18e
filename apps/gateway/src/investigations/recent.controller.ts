import {
  investigationStream,
  pageOf,
  RecentQuery,
  runStream,
  Summary,
  type Page,
} from '@inquest/contracts';
import { Listings } from '@inquest/event-store';
import { Controller, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Reads } from '../http/openapi';
import { runSummary } from '../runs/runs.controller';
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
    @Query({ schema: RecentQuery }) query: RecentQuery,
  ): Promise<Page<Summary>> {
    const { kind = [runStream.kind, investigationStream.kind] } = query;
    const page = await this.listings.page(
      { kind, status: query.phase, words: query.q?.split(/\s+/) },
      query,
    );
    const items = page.items.map((row) =>
      row.kind === runStream.kind ? runSummary(row) : investigationSummary(row),
    );
    return { ...page, items };
  }
}
