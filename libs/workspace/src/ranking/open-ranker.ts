import { MIB } from '@inquest/contracts';
import { readFileSync } from 'node:fs';
import { sha256 } from '../sources/named-text';
import { IndexThread } from './index-thread';
import { Indexes, type Ranker } from './indexes';

export const DEFAULT_INDEX_MIB = 256;

export interface RankerOptions {
  memory_bytes: number;
  /** Without it, an index lasts as long as the process. */
  disk?: { folder: string; max_bytes: number };
}

export function openRanker(
  { memory_bytes, disk }: RankerOptions = {
    memory_bytes: DEFAULT_INDEX_MIB * MIB,
  },
): Ranker {
  // Run from source, as in tests, there is no bundle for a thread to load.
  const isBundled = !import.meta.url.endsWith('.ts');
  const program = new URL(
    isBundled ? 'workspace-worker.js' : import.meta.url,
    import.meta.url,
  );
  const options = {
    max_bytes: memory_bytes,
    saving: disk && { ...disk, version: versionOf(program) },
  };
  return isBundled ? new IndexThread(program, options) : new Indexes(options);
}

/** A bundle names the chunks that it imports by their content. Node brings the rules of Unicode. */
const versionOf = (program: URL) =>
  sha256(process.version + readFileSync(program, 'utf8'));
