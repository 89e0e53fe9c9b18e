import { Answers } from '@inquest/bus';
import {
  compareTables,
  MAX_INCLUDED_BYTES,
  MAX_QUERY_ROWS,
  queryTables,
  type InputOf,
  type TablesInput,
} from '@inquest/contracts';
import { EventStore } from '@inquest/event-store';
import { sum } from '@inquest/prelude';
import { pastIncludeLimit } from '@inquest/unpack';
import { Workspaces } from '@inquest/workspace';
import { Controller } from '@nestjs/common';
import { storeGiven } from './given-sources';
import { onsetHint } from './onset-hint';

/** SQL on files outside any run, or on those of one. */
@Controller()
export class TablesController {
  constructor(
    private readonly store: EventStore,
    private readonly workspaces: Workspaces,
  ) {}

  @Answers(queryTables)
  async query({ sql, ...input }: InputOf<typeof queryTables>) {
    const tables = this.workspaces.locations.tables(
      await this.sourcesOf(input),
    );
    return tables.query(sql, { max_rows: MAX_QUERY_ROWS });
  }

  @Answers(compareTables)
  async compare({ onset, ...input }: InputOf<typeof compareTables>) {
    const hint = onsetHint(onset) ?? input.workspace?.onset;
    const sources = await this.sourcesOf(input);
    return this.workspaces.locations.compare(
      { ...sources, onset: hint },
      input.workspace,
    );
  }

  private async sourcesOf({
    workspace,
    sources: given,
    ...asked
  }: TablesInput) {
    const sources = given
      ? await storeGiven(this.store, given)
      : workspace?.sources;
    if (sum(sources ?? [], ({ bytes }) => bytes) > MAX_INCLUDED_BYTES)
      throw pastIncludeLimit('The sources add up', 'sources');
    // The same all day, so that the next query finds its tables loaded.
    const near = new Date().setUTCHours(0, 0, 0, 0);
    return { sources, times: { near, ...workspace?.times, ...asked } };
  }
}
