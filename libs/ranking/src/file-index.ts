import { rarity, saturation } from './bm25';
import { isTerm, type Feature } from './feature';
import type { Features } from './features';
import { fileKind, type FileKind } from './file-kind';
import { mentionedFiles } from './mentions';
import type { Query } from './query';
import { withTheirTests } from './tested-by';
import { KIND_WEIGHTS, WEIGHTS } from './weights';

export interface RankedFile {
  path: string;
  /** How well the file matches; about 1 for the best. */
  match: number;
  /** How likely a file of its kind is to be what is wanted. */
  prior: number;
}

interface File {
  path: string;
  features: Features;
  /** Worked out when the file first matches. */
  kind?: FileKind;
}

/** The objects that hold one file's features, its path and its stamp. */
const FILE_OVERHEAD_BYTES = 800;
const SIEVE_SIZE = 2 ** 16;

const bytesOf = ({ ids, counts }: Features) =>
  ids.byteLength + counts.byteLength + FILE_OVERHEAD_BYTES;

const bestFirst = (a: RankedFile, b: RankedFile) =>
  b.match * b.prior - a.match * a.prior || (a.path < b.path ? -1 : 1);

/** A query that speaks of tests may want one, or the code that one covers. */
const priorOf = (kind: FileKind, query: Query) =>
  kind === 'test' && query.aboutTests
    ? (1 + KIND_WEIGHTS.test) / 2
    : KIND_WEIGHTS[kind];

/**
 * The features of whole files. It is not inverted: a query reads all of it, which takes tens of
 * milliseconds at the largest size, and in return a file is added, replaced or saved on its own.
 */
export class FileIndex {
  private readonly files = new Map<string, File>();
  private totalLength = 0;
  private totalBytes = 0;

  get size(): number {
    return this.files.size;
  }

  /** About what it takes in memory. */
  get bytes(): number {
    return this.totalBytes;
  }

  get paths(): string[] {
    return [...this.files.keys()];
  }

  get(path: string): Features | undefined {
    return this.files.get(path)?.features;
  }

  set(path: string, features: Features): void {
    this.delete(path);
    this.files.set(path, { path, features, kind: undefined });
    this.count(features, 1);
  }

  delete(path: string): void {
    const features = this.get(path);
    if (features) this.count(features, -1);
    this.files.delete(path);
  }

  /** The best files, and the query's weights scaled by how rare each feature is here. */
  rank(
    query: Query,
    limit: number,
  ): { files: RankedFile[]; weights: Map<Feature, number> } {
    const all = [...this.files.values()];
    const { scores, weights } = this.score(all, query);
    const best = scores.reduce((a, b) => Math.max(a, b), Number.MIN_VALUE);
    const mentions = mentionedFiles(query.paths, this.files.keys());
    const files: RankedFile[] = [];
    all.forEach((file, at) => {
      const { path } = file;
      const match =
        (scores[at] ?? 0) / best +
        (mentions.get(path) ?? 0) * WEIGHTS.mentioned;
      if (match === 0) return;
      const prior = priorOf((file.kind ??= fileKind(path)), query);
      files.push({ path, match, prior });
    });
    const leading = files.sort(bestFirst).slice(0, limit);
    return { files: withTheirTests(leading).sort(bestFirst), weights };
  }

  private count(features: Features, sign: 1 | -1): void {
    this.totalLength += sign * (features.length - features.dataLength);
    this.totalBytes += sign * bytesOf(features);
  }

  private score(all: File[], query: Query) {
    const scores = new Float64Array(all.length);
    const weights = new Map<Feature, number>();
    const meanLength = this.totalLength / all.length || 1;
    for (const [id, { holders, counts }] of holdersOf(all, query)) {
      if (holders.length === 0) continue;
      const weight =
        (query.weights.get(id) ?? 0) * rarity(holders.length, all.length);
      weights.set(id, weight);
      holders.forEach((file, at) => {
        const length = (all[file]?.features.length ?? 0) / meanLength;
        // A definition or a path means as much in a long file as in a short one.
        const strength = isTerm(id)
          ? saturation(counts[at] ?? 0, length, WEIGHTS.file_repeats)
          : 1;
        scores[file] = (scores[file] ?? 0) + weight * strength;
      });
    }
    return { scores, weights };
  }
}

/** For each feature of the query, the places of the files that have it, and how often each does. */
function holdersOf(all: File[], { weights }: Query) {
  const found = new Map<Feature, { holders: number[]; counts: number[] }>();
  // Nearly every feature is not the query's, and its low bits say so sooner than a map would.
  const sieve = new Uint8Array(SIEVE_SIZE);
  for (const id of weights.keys()) {
    found.set(id, { holders: [], counts: [] });
    sieve[id & (SIEVE_SIZE - 1)] = 1;
  }
  all.forEach(({ features: { ids, counts } }, file) => {
    for (let at = 0; at < ids.length; at++) {
      const id = ids[at] ?? 0;
      if (sieve[id & (SIEVE_SIZE - 1)] === 0) continue;
      found.get(id)?.holders.push(file);
      found.get(id)?.counts.push(counts[at] ?? 0);
    }
  });
  return found;
}
