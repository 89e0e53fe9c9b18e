import { createHash, randomUUID } from 'node:crypto';
import {
  lstat,
  mkdir,
  open,
  type FileHandle,
  rename,
  rm,
  writeFile,
} from 'node:fs/promises';
import { join } from 'node:path';
import { Deserializer, Serializer } from 'node:v8';
import { crc32 } from 'node:zlib';
import { removeOldest } from '../cache/remove-oldest';
import type { Indexed } from './indexed';

export interface SavingOptions {
  folder: string;
  /** For all saved indexes together. */
  max_bytes: number;
  /** Of the code that masks and splits text. What other code saved is not used. */
  version: string;
}

const EXTENSION = '.inquest-index';
const MAX_IDLE_MS = 30 * 24 * 60 * 60_000;
/** Saving a frame at a time takes no second copy of the index. */
const FILES_A_FRAME = 500;
/** A frame starts with its length and its checksum. */
const HEAD_BYTES = 8;

/** One workspace's index on the disk: paths, stamps and hashes of masked words. Losing it costs only time. */
export class SavedIndex {
  private readonly file: string;
  /** Every checksum starts from this, so another version's frames fail as damaged ones do. */
  private readonly seed: number;

  constructor(
    private readonly options: SavingOptions,
    name: string,
  ) {
    const digest = createHash('sha256').update(name).digest('hex');
    this.file = join(options.folder, digest + EXTENSION);
    this.seed = crc32(options.version + name);
  }

  /** All that stands before the first damage. */
  async load(): Promise<Indexed[]> {
    const files: Indexed[] = [];
    let file: FileHandle | undefined;
    try {
      await this.checkFolder();
      file = await open(this.file);
      await file.utimes(new Date(), new Date());
      for await (const frame of this.unframed(file)) files.push(...frame);
    } catch {
      // None was saved, or it cannot be read.
    }
    await file?.close();
    return files;
  }

  async save(files: Indexed[]): Promise<void> {
    const { folder, max_bytes } = this.options;
    const draft = `${this.file}.${randomUUID()}${EXTENSION}`;
    await mkdir(folder, { recursive: true, mode: 0o700 });
    await this.checkFolder();
    try {
      await writeFile(draft, this.framed(files), { mode: 0o600 });
      await rename(draft, this.file);
    } finally {
      await rm(draft, { force: true });
    }
    await removeOldest(folder, (name) => name.endsWith(EXTENSION), {
      max_bytes,
      max_age_ms: MAX_IDLE_MS,
    });
  }

  /** In a shared place such as /tmp, someone else could have made the folder first. */
  private async checkFolder(): Promise<void> {
    const { folder } = this.options;
    const { uid } = await lstat(folder);
    if (uid !== (process.getuid?.() ?? uid))
      throw new Error(`${folder} belongs to another user.`);
  }

  private *framed(files: Indexed[]): Generator<Buffer> {
    for (let at = 0; at < files.length; at += FILES_A_FRAME) {
      const body = serialize(files.slice(at, at + FILES_A_FRAME));
      const head = Buffer.alloc(HEAD_BYTES);
      head.writeUInt32LE(body.length);
      head.writeUInt32LE(crc32(body, this.seed), 4);
      yield* [head, body];
    }
  }

  private async *unframed(file: FileHandle): AsyncGenerator<Indexed[]> {
    const next = async (length: number) =>
      (await file.read(Buffer.allocUnsafe(length))).buffer;
    let left = (await file.stat()).size;
    while (left > HEAD_BYTES) {
      const head = await next(HEAD_BYTES);
      left -= HEAD_BYTES + head.readUInt32LE();
      if (left < 0) return;
      const body = await next(head.readUInt32LE());
      if (crc32(body, this.seed) !== head.readUInt32LE(4)) return;
      yield deserialize(body) as Indexed[];
    }
  }
}

// `v8.serialize` and `v8.deserialize` would give back arrays that keep their whole frame in memory.
function serialize(value: unknown): Buffer {
  const serializer = new Serializer();
  serializer.writeHeader();
  serializer.writeValue(value);
  return serializer.releaseBuffer();
}

function deserialize(bytes: Buffer): unknown {
  const deserializer = new Deserializer(bytes);
  deserializer.readHeader();
  return deserializer.readValue();
}
