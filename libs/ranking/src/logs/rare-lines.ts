import { partsOf } from '../line-parts';

/** Enough to tell a line from the others. */
export const SAMPLE_LENGTH = 600;
const MAX_LINES = 10_000;
const TABLE_BITS = 22;
const FIRST_ACCENTED_LETTER = 0xc0;
/** From here on are Chinese, Japanese and Korean, where a digit is no part of the word that it touches. */
const FIRST_IDEOGRAPH = 0x2e80;

/** Other numbers differ from line to line and mean little, but a 500 among 200s is news. */
const HTTP_STATUS = /(?:" |status\W{1,3})([1-5]\d\d)\b/;

export interface RareLine {
  line: number;
  /** Where the text starts, counted from 1. A long line is sifted in parts. */
  column: number;
  text: string;
  /** From 0 to 1, which is the rarest line of the file. */
  rarity: number;
}

/**
 * Sifts a text of any length, in one pass and bounded memory, for the lines that say something
 * new: those with two words side by side for the first time. Words with digits do not count, so a
 * million lines that differ in times and ids leave one.
 */
export class RareLines {
  /** How often each pair of words has come up, by its hash. */
  private readonly counts = new Uint32Array(2 ** TABLE_BITS);
  private kept: RareLine[] = [];
  private lines = 0;
  private samples = 0;
  /** Rises when more lines are new than can be kept. */
  private threshold = 0;

  add(line: string): void {
    this.lines++;
    if (line.length <= SAMPLE_LENGTH) return this.sift(1, line);
    for (const { column, text } of partsOf(line, SAMPLE_LENGTH))
      this.sift(column, text);
  }

  private sift(column: number, text: string): void {
    this.samples++;
    const pairs = pairsOf(text);
    let isNew = false;
    for (const pair of pairs) {
      const count = this.counts[pair] ?? 0;
      this.counts[pair] = count + 1;
      isNew ||= count === 0;
    }
    if (!isNew || this.surprise(pairs) <= this.threshold) return;
    // A slice would keep alive all the text that it was cut from.
    this.kept.push({
      line: this.lines,
      column,
      text: structuredClone(text),
      rarity: 0,
    });
    if (this.kept.length < 2 * MAX_LINES) return;
    this.keepRarest();
    this.threshold = this.kept.at(-1)?.rarity ?? 0;
  }

  /** The rarest first. */
  finish(): RareLine[] {
    this.keepRarest();
    const best = this.kept[0]?.rarity ?? 1;
    return this.kept.map((kept) => ({ ...kept, rarity: kept.rarity / best }));
  }

  private keepRarest(): void {
    this.kept = this.kept
      .map((kept) => ({ ...kept, rarity: this.surprise(pairsOf(kept.text)) }))
      .sort((a, b) => b.rarity - a.rarity)
      .slice(0, MAX_LINES);
  }

  /** Many rare pairs, as in a message of its own, beat a few, as around a user's name. */
  private surprise(pairs: number[]): number {
    let sum = 0;
    for (const pair of pairs)
      sum += Math.log(1 + this.samples / (this.counts[pair] ?? 1));
    return sum / Math.sqrt(pairs.length);
  }
}

/** Goes by character codes and makes no strings, because it sees every character of a log. */
function pairsOf(text: string): number[] {
  const pairs: number[] = [];
  let previous = 0;
  let word = 0;
  let hasDigit = false;
  for (let at = 0; at <= text.length; at++) {
    const code = at < text.length ? text.charCodeAt(at) : 0;
    const lower = code | 0x20;
    if (code >= FIRST_IDEOGRAPH) {
      pairs.push(slotOf(previous, code));
      previous = code;
    } else if (
      (lower >= 0x61 && lower <= 0x7a) ||
      code >= FIRST_ACCENTED_LETTER
    )
      word = Math.imul(word ^ lower, 0x01000193);
    else if (code >= 0x30 && code <= 0x39) hasDigit = true;
    else {
      if (word !== 0 && !hasDigit) {
        pairs.push(slotOf(previous, word));
        previous = word;
      }
      word = 0;
      hasDigit = false;
    }
  }
  const status = HTTP_STATUS.exec(text)?.[1];
  if (status) pairs.push(slotOf(previous, Number(status)));
  return pairs;
}

const slotOf = (first: number, second: number) =>
  Math.imul(Math.imul(first, 31) + second, 0x9e3779b1) >>> (32 - TABLE_BITS);
