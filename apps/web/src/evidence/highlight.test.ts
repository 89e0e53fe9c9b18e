import { describe, expect, it } from '@jest/globals';
import { highlight } from './highlight';

const text = 'a = 1\nif a:\n    retry()\n\n    stop()\nretry()\n';

const marks = (quote, start_line, more = {}) =>
  highlight({ text, start_line: 10 }, { quote, start_line, ...more })
    .filter(({ quoted }) => quoted !== undefined)
    .map(
      ({ number, before, quoted, after }) =>
        `${number} ${before}«${quoted}»${after}`,
    );

describe('highlighting', () => {
  it('marks a quote that begins and ends inside lines', () =>
    expect(marks('a:\n    retry()\n\n    st', 11)).toEqual([
      '11 if «a:»',
      '12 «    retry()»',
      '13 «»',
      '14 «    st»op()',
    ]));

  it('marks the occurrence that was cited', () => {
    expect(marks('retry()', 12)).toEqual(['12     «retry()»']);
    expect(marks('retry()', 15)).toEqual(['15 «retry()»']);
  });

  it('finds a quote that has since moved and been indented anew', () =>
    expect(marks('\tif a:\n\t\tretry()', 90)).toEqual([
      '11 «if a:»',
      '12 «    retry()»',
    ]));

  it('marks a moved quote where it was read, and numbers it as it now stands', () =>
    expect(marks('retry()', 15, { status: 'moved', read_line: 12 })).toEqual([
      '15     «retry()»',
    ]));

  it('marks nothing where the quote is not there', () =>
    expect(marks('absent', 10)).toEqual([]));
});
