import { linesIn, type Commit, type LineSpan } from '@inquest/rules/evidence';
import type { History } from './history';

export interface BlamedLine {
  line: number;
  /** Missing for a line that is not committed. */
  commit?: string;
  /** Where that commit has the line. */
  path_then: string;
  line_then: number;
}

/** Each line's last change. With no `revisions`, the lines are the working tree's. */
export async function blame(
  { git }: History,
  path: string,
  { start_line, end_line }: LineSpan,
  revisions: string[],
): Promise<BlamedLine[]> {
  const output = await git.run(
    ...['blame', '--line-porcelain', '--no-textconv', '--no-ignore-revs-file'],
    ...[`-L${start_line},${end_line}`, ...revisions, '--', path],
  );
  const blamed: BlamedLine[] = [];
  let fields: string[] = [];
  for (const row of linesIn(output)) {
    if (/^[\da-f]{40,} /.test(row)) fields = row.split(' ');
    if (!row.startsWith('filename ')) continue;
    const [commit = '', line_then, line] = fields;
    blamed.push({
      line: Number(line),
      commit: /^0+$/.test(commit) ? undefined : commit,
      path_then: row.slice('filename '.length),
      line_then: Number(line_then),
    });
  }
  return blamed;
}

/** Newest first. A rebase gives many commits one time, and then the last of them leads. */
export async function commitsIn(
  history: History,
  blamed: BlamedLine[],
): Promise<Commit[]> {
  const ids = new Set(blamed.flatMap(({ commit }) => commit ?? []));
  const commits = await history.messagesOf([...ids]);
  const tied = commits.filter(({ date }) => date === commits[0]?.date);
  if (tied.length < 2) return commits;
  const tips = await history.git.run(
    'merge-base',
    '--independent',
    ...tied.map(({ id }) => id),
  );
  const rank = ({ id }: Commit) => Number(!tips.includes(id));
  return commits.sort((a, b) => rank(a) - rank(b));
}
