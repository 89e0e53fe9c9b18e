import type { CommitHit, HistoryResults } from '@inquest/contracts';
import type { CommonFlags } from '../../input/command';
import { spaced } from '../../terminal/layout';
import { notify, present, type Canvas } from '../../terminal/screen';

export function presentCommits(
  found: HistoryResults,
  flags: CommonFlags,
): void {
  present(found, commitsView, flags);
  if (found.results.length === 0)
    notify('No commit was found that added or removed this text.');
  for (const caveat of found.caveats) notify(caveat);
}

const commitsView = ({ results }: HistoryResults, canvas: Canvas) =>
  spaced(results.map((hit) => commitView(hit, canvas)));

function commitView(hit: CommitHit, { paint }: Canvas): string[] {
  return [
    `${paint.cyan(hit.commit)}  ${hit.date.slice(0, 10)}  ${hit.author}`,
    paint.bold(hit.subject),
    ...hit.lines.map(({ change, path, line, text }) => {
      const sign = change === 'added' ? paint.green('+') : paint.red('-');
      return `${sign} ${paint.dim(`${path}:${line}`)}  ${text.trim()}`;
    }),
  ];
}
