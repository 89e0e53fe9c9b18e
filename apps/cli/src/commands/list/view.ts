import type { Page, Summary } from '@inquest/contracts';
import { oneLine } from '@inquest/text';
import { align, cut } from '../../terminal/columns';
import { ago, shortId } from '../../terminal/phrases';
import type { Canvas } from '../../terminal/screen';
import { status } from '../../terminal/status';

export function listView({ items }: Page<Summary>, canvas: Canvas): string[] {
  if (items.length === 0) return [];
  const { paint } = canvas;
  const titles = ['ID', 'STATE', 'ACTIVITY', 'QUESTION'].map(paint.dim);
  const rows = items.map(({ id, phase, updated_at, question }) => [
    shortId(id, canvas),
    status(phase, paint),
    paint.dim(ago(updated_at, Date.now())),
    oneLine(question),
  ]);
  return align([titles, ...rows]).map((row) => cut(row.join(''), canvas.edge));
}
