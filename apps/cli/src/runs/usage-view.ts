import type { Usage, UsageView } from '@inquest/contracts';
import { counted, thousands } from '@inquest/text';
import { columnWidths, pad, widthOf } from '../terminal/columns';
import { section, spaced, wrap } from '../terminal/layout';
import { duration } from '../terminal/phrases';
import type { Canvas } from '../terminal/screen';

/** Where a run's time, tokens and money went. */
export function usageView(usage: UsageView, canvas: Canvas): string[] {
  const { bold, dim } = canvas.paint;
  const { total, memory, by_role, by_node } = usage;
  if (total.jobs === 0) return [];
  const isPriced = total.estimated_cost !== null;
  const titles = ['Jobs', 'Time', 'Tokens', ...(isPriced ? ['Est. cost'] : [])];
  const row = (name: string, part: Usage) => [
    name,
    thousands(part.jobs),
    duration(part.active_seconds),
    thousands(part.tokens),
    ...(isPriced ? [part.estimated_cost?.toFixed(4) ?? '–'] : []),
  ];
  const blocks = [
    [
      ['Role', ...titles].map(dim),
      ...by_role.map((part) => row(part.role, part)),
    ],
    [
      ['Node', ...titles].map(dim),
      ...by_node.map((part) => row(part.node_id, part)),
    ],
    [
      row('Total', total).map(bold),
      ...(memory ? [row('+ memory', memory)] : []),
    ],
  ];
  const widths = columnWidths(blocks.flat());
  const line = (cells: string[]) =>
    cells.map((cell, column) => place(cell, column, widths)).join('  ');
  return section(
    'Usage',
    spaced([
      ...blocks.map((rows) => rows.map(line)),
      isPriced ? wrap(dim(costNote(total)), canvas) : [],
    ]),
    canvas,
  );
}

/** Names go to the left, and figures to the right. */
function place(cell: string, column: number, widths: number[]): string {
  const width = widths[column] ?? 0;
  return column ? ' '.repeat(width - widthOf(cell)) + cell : pad(cell, width);
}

function costNote({ unpriced_tokens }: Usage): string {
  const note = 'Cost is an estimate from the prices in the connections file.';
  return unpriced_tokens > 0
    ? `${note} It leaves out ${counted(unpriced_tokens, 'token')} of models without prices.`
    : note;
}
