import { INCLUDED_FOLDER } from '@inquest/rules/evidence';
import { STRAY_BYTE } from '@inquest/text';
import { granted } from '../files/denials';
import { isAscii, skippedRemarks, type Skip } from '../files/skipped';
import { matchAt } from '../search/match-lines';
import { globsOf, ripgrep } from '../search/ripgrep';
import { linesOf, type NamedText } from '../sources/named-text';
import { Source, type Found, type Match, type Scope } from '../sources/source';
import type { SnapshotFiles } from './snapshot-files';

/** The stored copies of a run: its included files, and the changes since a ref. */
export class SnapshotSource implements Source {
  constructor(private readonly files: SnapshotFiles) {}

  owns(path: string): boolean {
    return path !== '.' && this.files.under(path).length > 0;
  }

  complete(path: string): string | undefined {
    return [`${INCLUDED_FOLDER}/${path}`, `@${path}`].find((whole) =>
      this.owns(whole),
    );
  }

  read(path: string, line: number): NamedText {
    if (!this.files.has(path)) granted(path, 'folder');
    return this.files.read(path, line);
  }

  /** Only ripgrep knows what its globs mean. */
  async list(scope: Scope): Promise<Found<string>> {
    const paths = this.files.under(scope.path);
    const globs = globsOf(scope).map((glob) => `--glob=${glob}`);
    if (paths.length === 0 || globs.length === 0)
      return { items: paths, caveats: [] };
    const { stdout } = await ripgrep(this.files.root, [
      ...globs,
      ...['--files', '--hidden', '--no-ignore', '--path-separator=/', '.'],
    ]);
    const picked = new Set(stdout.split('\n'));
    return {
      items: paths.filter((path) => picked.has(`./${path}`)),
      caveats: [],
    };
  }

  /** The files are masked, so ripgrep can search them as they are. */
  async search(
    scope: Scope,
    pattern: string[],
    limit: number,
  ): Promise<Found<Match>> {
    const { items: paths } = await this.list(scope);
    if (paths.length === 0) return { items: [], caveats: [] };
    const { stdout } = await ripgrep(this.files.root, [
      ...pattern,
      ...['--text', '--encoding=none', '--no-mmap', '--threads=1', '--null'],
      ...['--with-filename', '--line-number', '--column', '--max-columns=1'],
      ...[`--max-count=${limit}`, '--', ...paths],
    ]);
    let part: NamedText | undefined;
    const hits = [...stdout.matchAll(/^([^\0\n]+)\0(\d+):(\d+):/gm)];
    const items = hits.slice(0, limit).map(([, path = '', at, column]) => {
      const line = Number(at);
      if (part?.path !== path || linesOf(part, line, line).length === 0)
        part = this.files.read(path, line);
      return matchAt(part, line, Number(column));
    });
    const garbled = pattern.every(isAscii) ? [] : await this.notUtf8(paths);
    return { items, caveats: skippedRemarks(garbled) };
  }

  private async notUtf8(paths: string[]): Promise<Skip[]> {
    const { stdout } = await ripgrep(this.files.root, [
      ...['--files-with-matches', '--text', '--null', STRAY_BYTE, '--'],
      ...paths,
    ]);
    const found = stdout.split('\0').filter(Boolean);
    return found.map((path) => ({ path, cause: 'not_utf8' }));
  }
}
