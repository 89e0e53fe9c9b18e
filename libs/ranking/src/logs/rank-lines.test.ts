import { describe, expect, it } from '@jest/globals';
import { literalPatterns, rankLines } from './rank-lines';
import { RareLines } from './rare-lines';
import { recordAround } from './records';

const name = (at) => at.toString(26).replace(/\d/g, (d) => 'qrstuvwxyz'[d]);

/** The best lines of a log whose line 1001 is the odd one. */
function ranked(count, common, odd, query) {
  const rare = new RareLines();
  for (let at = 0; at < count; at++) rare.add(at === 1000 ? odd : common(at));
  const lines = rare.finish().map((line) => ({ ...line, path: 'app.log' }));
  return rankLines(lines, query, 5).map(({ line }) => line);
}

describe('the lines of a log', () => {
  it('are one for thousands that differ only in numbers', () =>
    expect(
      ranked(
        5000,
        (at) =>
          `10:00:${at % 60} ERROR checkout declined order=${at} id=4f${at}c`,
        '10:00:00 ERROR checkout lost its database connection',
        'Why does checkout give errors?',
      ),
    ).toEqual([1001, 1]));

  it('keep the rare error when every line has a new name, and it shares no word with the question', () =>
    expect(
      ranked(
        25_000,
        (at) => `INFO checkout completed for user ${name(at)} in the usual way`,
        'FATAL ledger segment checksum mismatch, shutting down',
        'Why is checkout slow?',
      )[0],
    ).toBe(1001));

  it('tell a 500 from the 200s of an access log', () => {
    const line = (at, status = 200) =>
      `10.0.0.${at % 250} "GET /cart HTTP/1.1" ${status} ${at}`;
    expect(ranked(3000, line, line(0, 500), 'What went wrong?')[0]).toBe(1001);
  });
});

describe('literalPatterns', () => {
  it('find a time or an id, but not inside another', () => {
    const [time, id] = literalPatterns('At 14:00, order 881 failed.').map(
      (it) => new RegExp(it),
    );
    expect(['T14:00:07Z', '13:14:00'].map((it) => time.test(it))).toEqual([
      true,
      false,
    ]);
    expect(['order:881', 'order=8812'].map((it) => id.test(it))).toEqual([
      true,
      false,
    ]);
  });
});

describe('recordAround', () => {
  it('takes a stack trace with its record, and no other record', () => {
    const lines = [
      '14:00:00 ok',
      '14:00:01 failed',
      '  at a',
      '  at b',
      '14:00:02 ok',
    ];
    expect(recordAround(lines, 0)).toEqual({ before: 0, after: 0 });
    expect(recordAround(lines, 1)).toEqual({ before: 0, after: 2 });
    expect(recordAround(lines, 3)).toEqual({ before: 2, after: 0 });
  });
});
