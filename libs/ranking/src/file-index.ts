import { rarity, saturation } from './bm25';
import { featuresOf, isTerm, pathFeatures } from './features';
import { fileKind, type FileKind } from './file-kind';
import { mentionedFiles } from './mentions';
import type { Query } from './query';
import { KIND_WEIGHTS, WEIGHTS } from './weights';

interface File {
  path: string;
  kind: FileKind;
  length: number;
  /** What it adds to the mean length. */
  usualLength: number;
}

export interface RankedFile {
  path: string;
  /** How well the file matches; about 1 for the best. */
  match: number;
  /** How likely a file of its kind is to be what is wanted. */
  prior: number;
}

/** A posting is one small integer: the file's slot, and in the low bits a count. */
const COUNT_BITS = 8;
const MAX_COUNT = 2 ** COUNT_BITS - 1;

/** A query that speaks of tests may want one, or the code that one covers. */
const priorOf = (kind: FileKind, query: Query) =>
  kind === 'test' && query.aboutTests
    ? (1 + KIND_WEIGHTS.test) / 2
    : KIND_WEIGHTS[kind];

/** An inverted index of whole files. It keeps no text. */
export class FileIndex {
  /** Most names occur in one file, and a lone posting needs no array. */
  private postings = new Map<string, number | number[]>();
  /** A removed file leaves a hole, and its postings stay until the holes outnumber the files. */
  private slots: (File | undefined)[] = [];
  private slotOf = new Map<string, number>();
  private totalLength = 0;

  get size(): number {
    return this.slotOf.size;
  }

  get paths(): string[] {
    return [...this.slotOf.keys()];
  }

  set(path: string, lines: readonly string[]): void {
    this.delete(path);
    const { counts, length, dataLength } = featuresOf(path, lines);
    for (const key of pathFeatures(path)) counts.set(key, 1);
    const usualLength = length - dataLength;
    const slot =
      this.slots.push({ path, kind: fileKind(path), length, usualLength }) - 1;
    this.slotOf.set(path, slot);
    this.totalLength += usualLength;

    for (const [key, count] of counts) {
      const posting = (slot << COUNT_BITS) | Math.min(count, MAX_COUNT);
      const held = this.postings.get(key);
      if (Array.isArray(held)) held.push(posting);
      else
        this.postings.set(key, held === undefined ? posting : [held, posting]);
    }
  }

  delete(path: string): void {
    const slot = this.slotOf.get(path);
    if (slot === undefined) return;
    this.totalLength -= this.slots[slot]?.usualLength ?? 0;
    this.slots[slot] = undefined;
    this.slotOf.delete(path);

    if (this.slots.length > 2 * this.slotOf.size) this.compact();
  }

  /** The best files, and the query's weights scaled by how rare each feature is here. */
  rank(
    query: Query,
    limit: number,
  ): { files: RankedFile[]; weights: Map<string, number> } {
    const { scores, weights } = this.score(query);
    const best = scores.reduce((a, b) => Math.max(a, b), Number.MIN_VALUE);
    const mentions = mentionedFiles(query.paths, this.slotOf.keys());
    const files: RankedFile[] = [];
    this.slots.forEach((file, slot) => {
      if (!file) return;
      const match =
        (scores[slot] ?? 0) / best +
        (mentions.get(file.path) ?? 0) * WEIGHTS.mentioned;
      const prior = priorOf(file.kind, query);
      if (match > 0) files.push({ path: file.path, match, prior });
    });
    files.sort(
      (a, b) =>
        b.match * b.prior - a.match * a.prior || (a.path < b.path ? -1 : 1),
    );
    return { files: files.slice(0, limit), weights };
  }

  private score(query: Query) {
    const scores = new Float64Array(this.slots.length);
    const weights = new Map<string, number>();
    const meanLength = this.totalLength / this.slotOf.size || 1;
    for (const [key, queryWeight] of query.weights) {
      const live = this.live(this.postings.get(key) ?? []);
      if (live.length === 0) continue;
      const weight = queryWeight * rarity(live.length, this.slotOf.size);
      weights.set(key, weight);
      // A definition or a path means as much in a long file as in a short one.
      const flat = !isTerm(key);
      for (const posting of live) {
        const slot = posting >> COUNT_BITS;
        const length = (this.slots[slot]?.length ?? 0) / meanLength;
        const strength = flat ? 1 : saturation(posting & MAX_COUNT, length);
        scores[slot] = (scores[slot] ?? 0) + weight * strength;
      }
    }
    return { scores, weights };
  }

  private live(held: number | number[]): number[] {
    const list = Array.isArray(held) ? held : [held];
    return list.filter((posting) => this.slots[posting >> COUNT_BITS]);
  }

  private compact(): void {
    const files = this.slots.filter((file) => file !== undefined);
    this.slotOf = new Map(files.map((file, slot) => [file.path, slot]));
    const moved = this.slots.map((file) => file && this.slotOf.get(file.path));
    for (const [key, list] of this.postings) {
      const kept = this.live(list).map(
        (posting) =>
          ((moved[posting >> COUNT_BITS] ?? 0) << COUNT_BITS) |
          (posting & MAX_COUNT),
      );
      if (kept.length > 0) this.postings.set(key, kept);
      else this.postings.delete(key);
    }
    this.slots = files;
  }
}
