import { Answers } from '@inquest/bus';
import {
  compareTables,
  liveNamesIn,
  MAX_INCLUDED_BYTES,
  MAX_QUERY_ROWS,
  queryTables,
  Refused,
  type InputOf,
  type TablesInput,
} from '@inquest/contracts';
import { EventStore } from '@inquest/event-store';
import { sum } from '@inquest/prelude';
import { pastIncludeLimit } from '@inquest/unpack';
import { Workspaces } from '@inquest/workspace';
import { Controller } from '@nestjs/common';
import { LivePulls } from '../live/live-pulls';
import { storeGiven } from './given-sources';
import { onsetHint } from './onset-hint';

/** SQL on files outside any run, or on those of one. */
@Controller()
export class TablesController {
  constructor(
    private readonly store: EventStore,
    private readonly workspaces: Workspaces,
    private readonly pulls: LivePulls,
  ) {}

  @Answers(queryTables)
  async query({ sql, ...input }: InputOf<typeof queryTables>) {
    const tables = this.workspaces.locations.tables(
      await this.sourcesOf(input),
    );
    return tables.query(sql, { max_rows: MAX_QUERY_ROWS });
  }

  @Answers(compareTables)
  async compare({ onset, live, ...input }: InputOf<typeof compareTables>) {
    const hint = onsetHint(onset) ?? input.workspace?.onset;
    const { workspace } = input;
    const { sources = [], times } = await this.sourcesOf(input);
    const names = liveNamesIn(live);
    const pulled =
      names.length > 0
        ? await this.pulls.pull({ names, workspace, onset: hint, times })
        : undefined;
    const all = [...sources, ...(pulled?.stored ?? [])];
    const { gaps = [] } = pulled?.live ?? workspace?.live ?? {};
    if (pulled && all.length === 0)
      throw new Refused({
        code: 'live_source_failed',
        message: gaps.join(' '),
      });
    const comparison = await this.workspaces.locations.compare(
      { sources: all, times, onset: hint },
      workspace,
    );
    return { ...comparison, notes: [...gaps, ...comparison.notes] };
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
