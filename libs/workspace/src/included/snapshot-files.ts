import { Refused, type StoredSource } from '@inquest/contracts';
import type { SourceChunk } from '@inquest/event-store';
import { present, sum } from '@inquest/prelude';
import { isUnder } from '@inquest/rules/evidence';
import { STRAY_BYTE } from '@inquest/text';
import { closeSync, openSync, readSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { NamedText } from '../sources/named-text';

export type ReadChunks = (id: string) => AsyncIterable<SourceChunk>;

interface LaidOut extends StoredSource {
  /** Where each chunk starts. */
  marks: { lines_before: number; offset: number }[];
}

/** A run's sources as plain files, already masked, for ripgrep to search and for reads by range. */
export class SnapshotFiles {
  static readonly none = new SnapshotFiles('', []);

  private constructor(
    readonly root: string,
    private readonly files: LaidOut[],
  ) {}

  static async layOut(
    root: string,
    sources: StoredSource[],
    readChunks: ReadChunks,
  ): Promise<SnapshotFiles> {
    const files: LaidOut[] = [];
    for (const source of sources)
      files.push(await write(join(root, source.name), source, readChunks));
    return new SnapshotFiles(root, files);
  }

  get bytes(): number {
    return sum(this.files, ({ bytes }) => bytes);
  }

  under(folder: string): string[] {
    const paths = this.files.map(({ name }) => name);
    return paths.filter((path) => isUnder(folder, path));
  }

  has(path: string): boolean {
    return this.files.some(({ name }) => name === path);
  }

  /** The part that holds this line, and more after it than an artifact can. */
  read(path: string, line: number): NamedText {
    const { marks, ...file } = present(
      this.files.find(({ name }) => name === path),
      `the source ${path}`,
    );
    const at = marks.findLastIndex(({ lines_before }) => lines_before < line);
    const { lines_before = 0, offset = 0 } = marks[at] ?? {};
    const buffer = Buffer.alloc((marks[at + 2]?.offset ?? file.bytes) - offset);
    const descriptor = openSync(join(this.root, path), 'r');
    try {
      readSync(descriptor, buffer, { position: offset });
    } finally {
      closeSync(descriptor);
    }
    const text = buffer.toString();
    return {
      path,
      origin: { kind: 'snapshot' },
      lines: text.split('\n').slice(0, -1),
      lines_before,
      line_count: file.lines,
      digest: file.digest,
      has_stray_bytes: text.includes(STRAY_BYTE),
    };
  }
}

async function write(
  file: string,
  source: StoredSource,
  readChunks: ReadChunks,
): Promise<LaidOut> {
  const marks: LaidOut['marks'] = [];
  let offset = 0;
  async function* content() {
    for await (const { lines_before, bytes } of readChunks(source.id)) {
      marks.push({ lines_before, offset });
      offset += bytes.length;
      yield bytes;
    }
  }
  await mkdir(dirname(file), { recursive: true });
  await writeFile(file, content());
  if (offset === source.bytes) return { ...source, marks };
  throw new Refused({
    code: 'workspace_missing',
    message: `${source.name} was deleted with the run that included it. Start a new run, and include it again.`,
  });
}
