import { fold, narrow, prefix } from './layout';
import type { Canvas } from './screen';

const INDENT = /^ */;

/** Source text behind a gutter, moved left by the indentation that all its lines share. */
export function codeBlock(
  text: string,
  canvas: Canvas,
  first_line?: number,
): string[] {
  const lines = text.replaceAll('\t', '    ').split('\n');
  const shared = lines
    .filter((line) => line.trim())
    .reduce((min, line) => Math.min(min, indentOf(line)), Infinity);

  const numbers = lines.map((_, index) =>
    first_line === undefined ? '' : `${first_line + index} `,
  );
  const columns = numbers.at(-1)?.length ?? 0;
  const gutter = (number: string, bar: string) =>
    `${canvas.paint.dim(number.padStart(columns) + bar)} `;

  return lines.flatMap((line, index) =>
    prefix(
      fold(line.slice(shared).trimEnd(), narrow(canvas, columns + 2).edge),
      gutter(numbers[index] ?? '', '│'),
      gutter('', '┆'),
    ),
  );
}

const indentOf = (line: string) => INDENT.exec(line)?.[0].length ?? 0;
