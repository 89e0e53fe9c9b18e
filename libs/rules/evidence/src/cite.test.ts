import { expect, it } from '@jest/globals';
import { citeSpan } from './cite';

const shown = (text, line = 1) => ({
  id: text,
  kind: 'snapshot',
  path: 'events.json',
  file_digest: 'one',
  start_line: line,
  end_line: line,
  text: `${text}\n`,
});

it('quotes each part of a long line that was shown, once', () => {
  const artifacts = [
    shown('pool'),
    shown('lock'),
    shown('pool'),
    shown('next', 2),
  ];
  expect(
    citeSpan(artifacts, { start_line: 1, end_line: 1 }).map(
      ({ quote }) => quote,
    ),
  ).toEqual(['pool', 'lock']);
});
