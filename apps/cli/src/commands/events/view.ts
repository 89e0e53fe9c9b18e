import type { EventView } from '@inquest/contracts';
import { cut, oneLine, pad } from '../../terminal/columns';
import type { Canvas } from '../../terminal/screen';

const TYPE_COLUMNS = 19;

/** Columns have fixed widths, so that lines printed one at a time still align. */
export function eventView(event: EventView, canvas: Canvas): string[] {
  const { dim } = canvas.paint;
  const facts = Object.entries(event.data).flatMap(([name, value]) => {
    const text = brief(value);
    if (text === undefined) return [];
    return name.endsWith('_id') ? text : dim(`${name}=`) + text;
  });
  const line = [
    String(event.version).padStart(3),
    dim(new Date(event.at).toTimeString().slice(0, 8)),
    pad(event.type, TYPE_COLUMNS),
    facts.join(' '),
  ].join('  ');
  return [cut(line.trimEnd(), canvas.edge)];
}

/** Lists are counted, and objects are left to `--json`. */
function brief(value: unknown): string | undefined {
  if (typeof value === 'string') return oneLine(value);
  if (typeof value === 'number') return String(value);
  return Array.isArray(value) ? `[${value.length}]` : undefined;
}
