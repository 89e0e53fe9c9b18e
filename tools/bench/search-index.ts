import { MIB } from '@inquest/contracts';
import { DEFAULT_INDEX_MIB, Workspaces } from '@inquest/workspace';
import assert from 'node:assert';
import { appendFile, mkdtemp, realpath, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { wholeFileBm25 } from '../eval-retrieval/baseline';
import { generatedPath, generateTree, word } from './generated-tree';
import { median, timed } from './load';

const FILES = 50_000;
const QUERIES = 50;
const PASSAGES = 10;

type Search = (query: string) => ReturnType<Workspaces['search']>;

const question = (at: number) =>
  `How does the request ${[1, 3, 10, 30, 100, 300].map((step) => word(at * step)).join(' ')} work?`;

/** The first search, cold and after a restart, beside a plain script that reads the files once. */
export async function benchIndex(folder?: string) {
  const scratch = await mkdtemp(join(tmpdir(), 'inquest-bench-'));
  const path = folder ? await realpath(folder) : join(scratch, 'tree');
  /** A new index thread, which has only what the last one left on the disk. */
  async function started<T>(measure: (search: Search) => Promise<T>) {
    const workspaces = new Workspaces({
      roots: [path],
      indexes: {
        memory_bytes: DEFAULT_INDEX_MIB * MIB,
        disk: { folder: join(scratch, 'indexes'), max_bytes: Infinity },
      },
    });
    return measure((query) =>
      workspaces.search({ id: 'bench', path }, query, PASSAGES),
    ).finally(() => workspaces.close());
  }
  try {
    if (!folder) generateTree(path, FILES);
    const cold = await started(measureCold);
    const restart_ms = await started((search) =>
      timed(() => search('request')),
    );
    const plain_pass_ms = await timed(() => wholeFileBm25(path));
    return {
      ...cold,
      restart_ms,
      restart_to_cold: restart_ms / cold.cold_ms,
      plain_pass_ms,
      cold_to_plain_pass: cold.cold_ms / plain_pass_ms,
      ...(!folder && (await started((search) => measureEdit(search, path)))),
    };
  } finally {
    await rm(scratch, { recursive: true });
  }
}

async function measureCold(search: Search) {
  const before = process.memoryUsage.rss();
  let peak = before;
  const sampler = setInterval(() => {
    peak = Math.max(peak, process.memoryUsage.rss());
  }, 20);
  const delay = monitorEventLoopDelay({ resolution: 1 });
  delay.enable();
  const cold_ms = await timed(() => search(question(0)));
  delay.disable();
  clearInterval(sampler);
  const times: number[] = [];
  for (let at = 1; at <= QUERIES; at++)
    times.push(await timed(() => search(question(at))));
  return {
    cold_ms,
    peak_added_mib: (peak - before) / MIB,
    longest_main_thread_stall_ms: delay.max / 1e6,
    median_query_ms: median(times),
    slowest_query_ms: Math.max(...times),
  };
}

async function measureEdit(search: Search, tree: string) {
  await search(question(0));
  const edited = generatedPath(0);
  await appendFile(join(tree, edited), 'function justAdded() {}\n');
  const after_edit_ms = await timed(async () =>
    assert.equal((await search('justAdded')).results[0]?.path, edited),
  );
  return { after_edit_ms };
}
