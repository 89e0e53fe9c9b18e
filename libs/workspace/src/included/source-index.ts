import { rankLines, RareLines, type SourceLine } from '@inquest/ranking';
import { isUnder, SOURCE_KINDS } from '@inquest/rules/evidence';
import { STRAY_BYTE } from '@inquest/text';
import { createReadStream } from 'node:fs';
import { join } from 'node:path';
import type { Skip } from '../files/skipped';

/** Of all a run's sources together. */
const MAX_LINES = 20_000;

export interface LinesRequest {
  root: string;
  paths: string[];
  /** Lines that hold an id or a time of the query, which the index cannot tell from their like. */
  named: SourceLine[];
}

/** The rare lines of one run's sources. Those never change, so they are read once. */
export class SourceIndex {
  private readonly sifted: ReturnType<typeof sift>;

  constructor({ root, paths }: LinesRequest) {
    this.sifted = sift(root, paths);
  }

  /**
   * The best lines of each kind of source, and the query with the best included line added: a
   * question seldom names the code or the commit, but the error in the log does.
   */
  async rank(named: SourceLine[], asked: string, limit: number) {
    const { rareLines, skips } = await this.sifted;
    const all = [...rareLines, ...named];
    const lines: SourceLine[] = [];
    let query = asked;
    for (const { under, leads, except } of SOURCE_KINDS) {
      const ofKind = all.filter(
        ({ path, text }) => isUnder(under, path) && !except?.test(text),
      );
      const best = rankLines(ofKind, query, limit);
      if (leads && best[0]) query += `\n${best[0].text}`;
      lines.push(...best);
    }
    return { lines, query, skips };
  }
}

async function sift(root: string, paths: string[]) {
  const rareLines: SourceLine[] = [];
  const skips: Skip[] = [];
  for (const path of paths) {
    const rare = new RareLines();
    let unfinished = '';
    let isUtf8 = true;
    for await (const piece of createReadStream(join(root, path), 'utf8')) {
      isUtf8 &&= !String(piece).includes(STRAY_BYTE);
      // Only the new piece is split, or a very long line would be gone over again and again.
      const batch = String(piece).split('\n');
      batch[0] = unfinished + batch[0];
      unfinished = batch.pop() ?? '';
      for (const line of batch) rare.add(line);
    }
    const share = rare.finish().slice(0, MAX_LINES / paths.length);
    rareLines.push(...share.map((line) => ({ ...line, path })));
    if (!isUtf8) skips.push({ path, cause: 'not_utf8' });
  }
  return { rareLines, skips };
}
