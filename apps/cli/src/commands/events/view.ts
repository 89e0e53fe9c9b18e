import type { EventView } from '@inquest/contracts';
import { oneLine } from '@inquest/text';
import { cut, pad } from '../../terminal/columns';
import type { Canvas, Paint } from '../../terminal/screen';

const TYPE_COLUMNS = 19;

/** All that is shown of the objects inside an event. `--json` has the rest. */
const TELLING = ['problem', 'tokens', 'verdict', 'phase', 'status', 'name'];

/** Columns have fixed widths, so that lines printed one at a time still align. */
export function eventView(event: EventView, canvas: Canvas): string[] {
  const { dim } = canvas.paint;
  const line = [
    String(event.version).padStart(3),
    dim(new Date(event.at).toTimeString().slice(0, 8)),
    pad(event.type, TYPE_COLUMNS),
    facts(event.data, dim).join(' '),
  ].join('  ');
  return [cut(line.trimEnd(), canvas.edge)];
}

function facts(fields: object, dim: Paint['dim'], nested = false): string[] {
  return Object.entries(fields).flatMap(([name, value]: [string, unknown]) => {
    if (nested && !TELLING.includes(name)) return [];
    if (typeof value === 'string' || typeof value === 'number') {
      const label = name.endsWith('_id') ? '' : dim(`${name}=`);
      return label + oneLine(String(value));
    }
    return value && !nested ? facts(value, dim, true) : [];
  });
}
