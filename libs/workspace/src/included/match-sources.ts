import { linesOf, type Source } from '../files/source';
import { matchAt, type Match } from '../tools/match-lines';
import { globsOf, ripgrep, type Scope } from '../tools/ripgrep';
import type { SourceFiles } from './source-files';

/** The paths of the sources in scope. Only ripgrep knows what its globs mean. */
export async function listSources(
  sources: SourceFiles,
  scope: Scope,
): Promise<string[]> {
  const paths = sources.under(scope.path);
  const globs = globsOf(scope).map((glob) => `--glob=${glob}`);
  if (paths.length === 0 || globs.length === 0) return paths;
  const { stdout } = await ripgrep(sources.root, [
    ...globs,
    ...['--files', '--hidden', '--no-ignore', '--path-separator=/', '.'],
  ]);
  const picked = new Set(stdout.split('\n'));
  return paths.filter((path) => picked.has(`./${path}`));
}

/** The first matches. The files are masked, so ripgrep can search them as they are. */
export async function matchSources(
  sources: SourceFiles,
  paths: string[],
  pattern: string[],
  limit: number,
): Promise<Match[]> {
  if (paths.length === 0) return [];
  const { stdout } = await ripgrep(sources.root, [
    ...pattern,
    ...['--text', '--encoding=none', '--no-mmap', '--threads=1', '--null'],
    ...['--with-filename', '--line-number', '--column', '--max-columns=1'],
    ...[`--max-count=${limit}`, '--', ...paths],
  ]);
  let part: Source | undefined;
  const hits = [...stdout.matchAll(/^([^\0\n]+)\0(\d+):(\d+):/gm)];
  return hits.slice(0, limit).map(([, path = '', at, column]) => {
    const line = Number(at);
    if (part?.path !== path || linesOf(part, line, line).length === 0)
      part = sources.read(path, line);
    return matchAt(part, line, Number(column));
  });
}
