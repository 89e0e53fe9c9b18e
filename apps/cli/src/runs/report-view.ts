import type { RunView } from '@inquest/contracts';
import { counted } from '@inquest/text';
import { spaced, unbroken, wrap } from '../terminal/layout';
import { markdown } from '../terminal/markdown';
import { duration, shortId } from '../terminal/phrases';
import type { Canvas } from '../terminal/screen';

export function reportView(run: RunView, canvas: Canvas): string[] {
  if (!run.report) return [];
  return spaced([markdown(run.report.display_text, canvas), cost(run, canvas)]);
}

function cost({ id, budget }: RunView, canvas: Canvas): string[] {
  const { spent, estimated } = budget.tokens;
  const facts = [
    shortId(id, canvas),
    counted(budget.jobs, 'job'),
    counted(budget.requests, 'request'),
    (estimated > 0 ? 'about ' : '') + counted(spent, 'token'),
    duration(budget.active_seconds),
  ];
  return wrap(canvas.paint.dim(facts.map(unbroken).join(' · ')), canvas);
}
