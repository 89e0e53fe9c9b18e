import type {
  Artifact,
  Citation,
  SearchResults,
  ToolCall,
  ToolDefinition,
  ToolResult,
  WorkspaceRef,
} from '@inquest/contracts';
import { interleave } from '@inquest/rules/evidence';
import { skippedRemarks } from './files/skipped';
import { attachFiles, type StepPaths } from './files/step-files';
import { searchHistory } from './history/search-history';
import { traceAll } from './history/trace';
import { linesRequest, passagesAround, sourcesMap } from './included/hand-over';
import { liveOutline, pulledQueries } from './live/outline';
import { Locations, type LocationOptions } from './locations';
import { recheckAll } from './origins/origins';
import { rankAcross, repositoriesMap } from './ranking/across-repositories';
import type { Ranker } from './ranking/indexes';
import { openRanker, type RankerOptions } from './ranking/open-ranker';
import { OUTLINED_PASSAGES, startingPoints } from './ranking/starting-points';
import { NO_OPENING, openingFrom } from './tables/opening';
import { tablesOutline } from './tables/outline';
import { dataSources } from './tables/tables';
import { runTool, toolsFor } from './tools/tools';

export type WorkspaceOptions = LocationOptions & { indexes?: RankerOptions };

const STILL_BUILDING =
  'No file is ranked yet: the index of this large workspace is being built. Search and list work as usual.';

/** Everything that inquest does with a workspace's files. */
export class Workspaces {
  readonly locations: Locations;
  private readonly ranker: Ranker;

  constructor(options: WorkspaceOptions) {
    this.locations = new Locations(options);
    this.ranker = openRanker(options.indexes);
  }

  toolsFor(workspace: WorkspaceRef): ToolDefinition[] {
    return toolsFor(workspace);
  }

  runTool(
    workspace: WorkspaceRef,
    call: ToolCall,
    signal?: AbortSignal,
  ): Promise<ToolResult> {
    return this.locations.open(workspace, (sources) =>
      runTool(workspace, call, { sources, signal }),
    );
  }

  async search(
    workspace: WorkspaceRef,
    query: string,
    limit: number,
  ): Promise<SearchResults> {
    const { passages, skips } = await this.locations.open(
      workspace,
      ({ repositories }) =>
        rankAcross(this.ranker, repositories, { query, limit }),
    );
    const skipped = skippedRemarks(skips);
    return { results: passages, ...(skipped.length > 0 && { skipped }) };
  }

  searchHistory(workspace: WorkspaceRef, text: string, limit: number) {
    return this.locations.open(workspace, ({ repositories }) =>
      searchHistory(repositories, text, limit),
    );
  }

  /** What an agent starts with: an outline of where to look, and the best `limit` places in full. */
  handOver(
    workspace: WorkspaceRef,
    query: string,
    limit: number,
    { can_search = false } = {},
  ): Promise<{ artifacts: Artifact[]; map: string; skipped?: string[] }> {
    return this.locations.open(workspace, async (sources) => {
      const { repositories, snapshots } = sources;
      const hasTables = dataSources(workspace).length > 0;
      const request = await linesRequest(snapshots, query);
      const [opening, ranked] = await Promise.all([
        hasTables
          ? openingFrom(this.locations.compare(workspace, workspace))
          : NO_OPENING,
        rankAcross(this.ranker, repositories, {
          sources: request,
          query,
          limit: OUTLINED_PASSAGES,
          can_search,
        }),
      ]);
      const { artifacts, outline } = await startingPoints(
        sources,
        ranked,
        limit,
      );
      const tables = hasTables
        ? await tablesOutline(sources.tables)
        : { outline: [], gaps: [] };
      const skipped = [...skippedRemarks(ranked.skips), ...tables.gaps];
      return {
        ...(skipped.length > 0 && { skipped }),
        // A log's record is short, and it is what an incident is about.
        artifacts: [
          ...opening.artifacts,
          ...interleave(
            passagesAround(snapshots, ranked.lines),
            artifacts,
          ).slice(0, ranked.lines.length > 0 ? 2 * limit : limit),
        ],
        // A long outline is cut at its end.
        map: [
          ...liveOutline(workspace.live),
          ...opening.outline,
          ...tables.outline,
          ...outline,
          ...(ranked.is_building ? [STILL_BUILDING] : []),
          ...repositoriesMap(repositories),
          ...sourcesMap(workspace.sources),
          ...pulledQueries(workspace.live),
          ...skipped,
        ].join('\n'),
      };
    });
  }

  /** The same citations in the same order, as they stand now. */
  check(
    workspace: WorkspaceRef,
    citations: Citation[],
    { quick = false } = {},
  ): Promise<Citation[]> {
    return this.locations.open(workspace, (sources) =>
      recheckAll(sources, citations, quick),
    );
  }

  /** The same citations in the same order, with what their repositories tell of them. */
  trace(workspace: WorkspaceRef, citations: Citation[]) {
    return this.locations.open(workspace, (sources) =>
      traceAll(sources, citations),
    );
  }

  stepFiles(workspace: WorkspaceRef, paths: StepPaths) {
    return this.locations.open(workspace, ({ tree }) =>
      Promise.resolve(attachFiles(tree, paths)),
    );
  }

  async close(): Promise<void> {
    await this.ranker.close();
    await this.locations.cache.close();
  }
}
