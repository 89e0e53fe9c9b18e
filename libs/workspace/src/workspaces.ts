import type {
  Artifact,
  Citation,
  Passage,
  ToolCall,
  ToolResult,
  WorkspaceRef,
} from '@inquest/contracts';
import { recheckCitation } from '@inquest/core';
import { setImmediate } from 'node:timers/promises';
import { resolveFolder } from './files/roots';
import { textOf } from './files/source';
import { isDenied, Tree } from './files/tree';
import { IndexThread } from './ranking/index-thread';
import { Indexes, type Ranker } from './ranking/indexes';
import { runTool } from './tools/run-tool';

/** Everything that inquest does with a workspace's files. Each call checks the roots anew. */
export class Workspaces {
  // Run from source, as in tests, there is no bundle for a thread to load.
  private readonly ranker: Ranker = import.meta.url.endsWith('.ts')
    ? new Indexes()
    : new IndexThread(new URL('workspace-worker.js', import.meta.url));

  constructor(private readonly options: { roots: string[] }) {}

  async resolve(path: string): Promise<{ path: string }> {
    return { path: await resolveFolder(path, this.options.roots) };
  }

  /** A mistake of the model's comes back as text that says what to do instead. */
  async runTool(workspace: WorkspaceRef, call: ToolCall): Promise<ToolResult> {
    return runTool(await this.open(workspace), call);
  }

  async search(
    workspace: WorkspaceRef,
    query: string,
    limit: number,
  ): Promise<Passage[]> {
    const { passages } = await this.rank(workspace, query, limit);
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

  /** What an agent starts with: the passages of `search` as artifacts, and a map of the repository. */
  async handOver(
    workspace: WorkspaceRef,
    query: string,
    limit: number,
  ): Promise<{ artifacts: Artifact[]; map: string }> {
    const { passages, map } = await this.rank(workspace, query, limit);
    return { artifacts: passages.map(({ artifact }) => artifact), map };
  }

  /** The same citations in the same order, as they stand in the files now. */
  async check(
    workspace: WorkspaceRef,
    citations: Citation[],
  ): Promise<Citation[]> {
    const tree = await this.open(workspace);
    const checked = [...citations];
    for (const path of new Set(citations.map((citation) => citation.path))) {
      const source = tree.read(path);
      const text = isDenied(source) ? undefined : textOf(source.lines);
      citations.forEach((citation, at) => {
        if (citation.path === path)
          checked[at] = recheckCitation(citation, text);
      });
      await setImmediate();
    }
    return checked;
  }

  close(): Promise<void> {
    return this.ranker.close();
  }

  private async open(workspace: WorkspaceRef): Promise<Tree> {
    return new Tree((await this.resolve(workspace.path)).path);
  }

  private async rank(workspace: WorkspaceRef, query: string, limit: number) {
    const { path } = await this.resolve(workspace.path);
    return this.ranker.rank({ root: path, query, limit });
  }
}
