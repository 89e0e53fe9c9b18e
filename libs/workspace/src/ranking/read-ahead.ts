import { readdirSync, type Stats } from 'node:fs';
import { join } from 'node:path';
import { Worker, type MessagePort } from 'node:worker_threads';
import { MAX_INDEXED_FILES } from '../files/skipped';
import { attempt, isDenied, Tree } from '../files/tree';
import { pathIn, readForIndex, stampOf, type Indexed } from './indexed';

const FILES_A_MESSAGE = 100;
/** Nearly all that the thread allocates is dead by the next file. */
const YOUNG_GENERATION_MIB = 4;

export interface ReadAheadJob {
  root: string;
  is_fixed: boolean;
}

/** A second thread that reads a tree from its far end, until the first one meets it. */
export class ReadAhead {
  private readonly files = new Map<string, Indexed>();
  private readonly worker: Worker;

  constructor(program: URL, job: ReadAheadJob) {
    this.worker = new Worker(program, {
      workerData: job,
      resourceLimits: { maxYoungGenerationSizeMb: YOUNG_GENERATION_MIB },
    });
    this.worker.on('message', (files: Indexed[]) => {
      for (const file of files) this.files.set(file.path, file);
    });
    // The first thread reads whatever this one leaves.
    this.worker.on('error', () => {});
  }

  take(path: string): Indexed | undefined {
    const file = this.files.get(path);
    if (file) this.stop();
    return file;
  }

  stop(): void {
    if (this.worker.listenerCount('message') === 0) return;
    void this.worker.removeAllListeners('message').terminate();
  }
}

/** The second thread's work. */
export function readBackwards(
  { root, is_fixed }: ReadAheadJob,
  port: MessagePort,
): void {
  const tree = new Tree(root);
  let [batch, count]: [Indexed[], number] = [[], 0];
  for (const { path, stats } of filesBackwards(tree, '.')) {
    if (++count > MAX_INDEXED_FILES / 2) return;
    const stamp = stampOf(stats, is_fixed);
    batch.push({ path, stamp, ...readForIndex(tree, path, stats) });
    if (batch.length < FILES_A_MESSAGE) continue;
    const buffers = batch.flatMap(({ features }) =>
      features ? [features.ids.buffer, features.counts.buffer] : [],
    );
    port.postMessage(batch, buffers as ArrayBuffer[]);
    batch = [];
  }
}

/** The reverse of `FolderSync`'s order, which takes a folder's files before its folders. */
function* filesBackwards(
  tree: Tree,
  folder: string,
): Generator<{ path: string; stats: Stats }> {
  const names = attempt(() => readdirSync(join(tree.root, folder)));
  const entries = (isDenied(names) ? [] : names)
    .toReversed()
    .flatMap((name) => {
      const path = pathIn(folder, name);
      const stats = tree.stat(path);
      return isDenied(stats) ? [] : { path, stats };
    });
  for (const { path, stats } of entries)
    if (stats.isDirectory()) yield* filesBackwards(tree, path);
  yield* entries.filter(({ stats }) => !stats.isDirectory());
}
