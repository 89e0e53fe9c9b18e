import type { Artifact } from '@inquest/contracts';
import { dedent, isBlank, linesIn, numbersIn } from './lines';

type Excerpt = Pick<
  Artifact,
  'path' | 'start_line' | 'end_line' | 'text' | 'symbol'
>;

/** Excerpts as agents see them, with numbered lines and no blank ones. Those that go on in one file share a heading. */
export function showExcerpts(excerpts: readonly Excerpt[]): string[] {
  const groups: Excerpt[][] = [];
  for (const excerpt of excerpts) {
    const last = groups.at(-1)?.at(-1);
    const goesOn =
      last?.path === excerpt.path && last.end_line < excerpt.start_line;
    if (goesOn) groups.at(-1)?.push(excerpt);
    else groups.push([excerpt]);
  }
  return groups.map(showGroup);
}

function showGroup(group: Excerpt[]): string {
  const lines = dedent(group.flatMap(({ text }) => linesIn(text)));
  const shown = group.flatMap((excerpt, index) => {
    const before = group[index - 1];
    const isApart = before && before.end_line + 1 < excerpt.start_line;
    const lead =
      excerpt.symbol && excerpt.symbol !== before?.symbol
        ? [`… in ${excerpt.symbol}`]
        : isApart
          ? ['…']
          : [];
    return [
      ...lead,
      ...numbersIn(excerpt).flatMap((number) => {
        const line = lines.shift() ?? '';
        return isBlank(line) ? [] : `${number}|${line}`;
      }),
    ];
  });
  return [`== ${group[0]?.path}`, ...shown].join('\n');
}
