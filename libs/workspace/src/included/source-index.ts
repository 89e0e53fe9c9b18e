import { rankLines, RareLines, type SourceLine } from '@inquest/ranking';
import { isUnder, SOURCE_KINDS } from '@inquest/rules/evidence';
import { createReadStream } from 'node:fs';
import { join } from 'node:path';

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
  private readonly lines: Promise<SourceLine[]>;

  constructor({ root, paths }: LinesRequest) {
    this.lines = sift(root, paths);
  }

  /**
   * The best lines of each kind of source, and the query with the best included line added: a
   * question seldom names the code or the commit, but the error in the log does.
   */
  async rank(named: SourceLine[], asked: string, limit: number) {
    const all = [...(await this.lines), ...named];
    const lines: SourceLine[] = [];
    let query = asked;
    for (const { under, leads } of SOURCE_KINDS) {
      const ofKind = all.filter(({ path }) => isUnder(under, path));
      const best = rankLines(ofKind, query, limit);
      if (leads && best[0]) query += `\n${best[0].text}`;
      lines.push(...best);
    }
    return { lines, query };
  }
}

async function sift(root: string, paths: string[]): Promise<SourceLine[]> {
  const lines: SourceLine[] = [];
  for (const path of paths) {
    const rare = new RareLines();
    let unfinished = '';
    for await (const piece of createReadStream(join(root, path), 'utf8')) {
      const batch = (unfinished + String(piece)).split('\n');
      unfinished = batch.pop() ?? '';
      for (const line of batch) rare.add(line);
    }
    const share = rare.finish().slice(0, MAX_LINES / paths.length);
    lines.push(...share.map((line) => ({ ...line, path })));
  }
  return lines;
}
