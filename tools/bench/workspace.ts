import { Workspaces } from '@inquest/workspace';
import { rgPath } from '@vscode/ripgrep';
import { execa } from 'execa';
import assert from 'node:assert';
import { appendFile, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { generatedPath, generateTree, word } from './generated-tree';
import { median, timed } from './load';

const ROUNDS = 9;
const QUERIES = 50;
const PASSAGES = 10;

type Folder = { id: string; path: string };

/** Figures for `deep_search_files` and `search` on a generated tree. */
export async function benchWorkspace(files = 50_000) {
  const path = await mkdtemp(join(tmpdir(), 'inquest-bench-'));
  const workspaces = new Workspaces({ roots: [path] });
  const workspace = { id: 'bench', path };
  try {
    generateTree(path, files);
    const grep = (query: string) => measureGrep(workspaces, workspace, query);
    return {
      files,
      deep_search_files: {
        no_hit: await grep('nowhere in the tree'),
        few_hits: await grep(`> ${files - 1})`),
        many_hits: await grep(word(2000)),
      },
      search: await measureSearch(workspaces, workspace),
    };
  } finally {
    await workspaces.close();
    await rm(path, { recursive: true });
  }
}

/** Medians of rounds that alternate with plain ripgrep. */
async function measureGrep(
  workspaces: Workspaces,
  workspace: Folder,
  query: string,
) {
  const call = { id: 'bench', name: 'deep_search_files', input: { query } };
  const args = ['--no-config', '--line-number', '--fixed-strings', query, '.'];
  const tool: number[] = [];
  const plain: number[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    tool.push(await timed(() => workspaces.runTool(workspace, call)));
    plain.push(
      await timed(() =>
        execa(rgPath, args, { cwd: workspace.path, reject: false }),
      ),
    );
  }
  const [tool_ms, ripgrep_ms] = [median(tool), median(plain)];
  return { tool_ms, ripgrep_ms, ratio: tool_ms / ripgrep_ms };
}

async function measureSearch(workspaces: Workspaces, workspace: Folder) {
  const search = (query: string) =>
    workspaces.search(workspace, query, PASSAGES);
  const question = (at: number) =>
    `How does ${[1, 3, 10, 30, 100, 300].map((step) => word(at * step)).join(' ')} work?`;
  const before = process.memoryUsage.rss();
  const delay = monitorEventLoopDelay({ resolution: 1 });
  delay.enable();
  const index_ms = await timed(() => search(question(0)));
  delay.disable();
  const index_mib = (process.memoryUsage.rss() - before) / 2 ** 20;
  const times: number[] = [];
  for (let at = 1; at <= QUERIES; at++)
    times.push(await timed(() => search(question(at))));
  const edited = generatedPath(0);
  await appendFile(join(workspace.path, edited), 'function justAdded() {}\n');
  const after_edit_ms = await timed(async () =>
    assert.equal((await search('justAdded')).results[0]?.path, edited),
  );
  return {
    index_ms,
    index_mib,
    longest_main_thread_stall_ms: delay.max / 1e6,
    median_query_ms: median(times),
    slowest_query_ms: Math.max(...times),
    after_edit_ms,
  };
}
