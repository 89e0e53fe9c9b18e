import type {
  Artifact,
  Citation,
  Passage,
  ToolCall,
  ToolResult,
  WorkspaceRef,
} from '@inquest/contracts';
import { interleave, recheckCitation } from '@inquest/rules/evidence';
import { setImmediate } from 'node:timers/promises';
import type { Evidence } from './files/evidence';
import { linesOf, textOf } from './files/source';
import { attachFiles, type StepPaths } from './files/step-files';
import { isDenied } from './files/tree';
import { linesRequest, passagesAround, sourcesMap } from './included/hand-over';
import { Locations, type LocationOptions } from './locations';
import { IndexThread } from './ranking/index-thread';
import { Indexes, type Ranker } from './ranking/indexes';
import { runTool } from './tools/run-tool';

/** Everything that inquest does with a workspace's files. */
export class Workspaces {
  readonly locations: Locations;
  // Run from source, as in tests, there is no bundle for a thread to load.
  private readonly ranker: Ranker = import.meta.url.endsWith('.ts')
    ? new Indexes()
    : new IndexThread(new URL('workspace-worker.js', import.meta.url));

  constructor(options: LocationOptions) {
    this.locations = new Locations(options);
  }

  /** A mistake of the model's comes back as text that says what to do instead. */
  runTool(workspace: WorkspaceRef, call: ToolCall): Promise<ToolResult> {
    return this.locations.open(workspace, (evidence) =>
      runTool(evidence, call),
    );
  }

  async search(
    workspace: WorkspaceRef,
    query: string,
    limit: number,
  ): Promise<Passage[]> {
    const { passages } = await this.locations.open(workspace, ({ tree }) =>
      this.ranker.rank({ root: tree.root, query, limit }),
    );
    return passages.map(
      ({ artifact: { path, start_line, end_line, text }, score }) => ({
        path,
        start_line,
        end_line,
        score,
        text,
      }),
    );
  }

  /** What an agent starts with: the passages of `search` among those of the sources, and a map. */
  handOver(
    workspace: WorkspaceRef,
    query: string,
    limit: number,
  ): Promise<{ artifacts: Artifact[]; map: string }> {
    return this.locations.open(workspace, async ({ tree, sources }) => {
      const { passages, lines, map } = await this.ranker.rank({
        root: tree.root,
        sources: await linesRequest(sources, query),
        query,
        limit,
      });
      const artifacts = interleave(
        passagesAround(sources, lines),
        passages.map(({ artifact }) => artifact),
      );
      return {
        artifacts: artifacts.slice(0, limit),
        map: [map, ...sourcesMap(workspace.sources)].join('\n'),
      };
    });
  }

  /** The same citations in the same order, as they stand in the files now. */
  check(workspace: WorkspaceRef, citations: Citation[]): Promise<Citation[]> {
    return this.locations.open(workspace, async (evidence) => {
      const checked = [...citations];
      for (const path of new Set(citations.map((citation) => citation.path))) {
        const recheck = recheckIn(evidence, path);
        citations.forEach((citation, at) => {
          if (citation.path === path) checked[at] = recheck(citation);
        });
        await setImmediate();
      }
      return checked;
    });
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

/** A file's text may have moved. A source's never does, so only the cited lines are read. */
function recheckIn(
  { tree, sources }: Evidence,
  path: string,
): (citation: Citation) => Citation {
  if (sources.has(path))
    return (citation) => {
      const { start_line, end_line } = citation;
      const lines = linesOf(
        sources.read(path, start_line),
        start_line,
        end_line,
      );
      return recheckCitation(citation, textOf(lines), start_line - 1);
    };
  const file = tree.read(path);
  const text = isDenied(file) ? undefined : textOf(file.lines);
  return (citation) => recheckCitation(citation, text);
}
