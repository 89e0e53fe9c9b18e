import { linesIn } from '@inquest/rules/evidence';
import { execFileSync } from 'node:child_process';
import {
  mkdirSync,
  mkdtempSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { Workspaces } from './workspaces';

type Files = Record<string, string | Buffer>;

/** For tests: a workspace of these files, in a folder of its own inside the only allowed root. */
export class Scratch {
  private static readonly open: Scratch[] = [];

  readonly root = realpathSync(mkdtempSync(join(tmpdir(), 'inquest-')));
  readonly ref = { id: 'w', path: join(this.root, 'repo') };
  readonly workspaces = new Workspaces({ roots: [this.root] });

  constructor(files: Files = {}) {
    Scratch.open.push(this);
    mkdirSync(this.ref.path);
    this.write(files);
  }

  static async removeAll(this: void): Promise<void> {
    for (const scratch of Scratch.open.splice(0)) {
      await scratch.workspaces.close();
      rmSync(scratch.root, { recursive: true });
    }
  }

  at(path: string): string {
    return join(this.ref.path, path);
  }

  write(files: Files): void {
    for (const [path, content] of Object.entries(files)) {
      mkdirSync(dirname(this.at(path)), { recursive: true });
      writeFileSync(this.at(path), content);
    }
  }

  git(...args: string[]): string {
    const identity = [
      '-c',
      'user.name=Test',
      '-c',
      'user.email=test@example.com',
    ];
    return execFileSync('git', [...identity, ...args], {
      cwd: this.ref.path,
      env: { PATH: process.env.PATH },
      encoding: 'utf8',
      stdio: 'pipe',
    });
  }

  /** Makes it a repository that holds all its files. */
  commit(): void {
    this.git('init');
    this.git('add', '.');
    this.git('commit', '-m', 'Start');
  }

  run(tool: string, input: unknown) {
    return this.workspaces.runTool(this.ref, { id: '1', name: tool, input });
  }

  async read(path: string, range = {}) {
    const { text, artifacts } = await this.run('deep_read_file', {
      path,
      ...range,
    });
    return { text, artifact: artifacts[0] };
  }

  async list(input = {}): Promise<string[]> {
    return (await this.run('deep_list_files', input)).text.split('\n');
  }

  /** The search as it would be cited, without its heading; or else the refusal. */
  async grep(query: string, rest = {}): Promise<string[]> {
    const {
      text,
      artifacts: [record],
    } = await this.run('deep_search_files', { query, ...rest });
    return record ? linesIn(record.text).slice(1) : [text];
  }

  async ranked(query: string): Promise<string[]> {
    const { results } = await this.search(query);
    return results.map(({ path }) => path);
  }

  search(query: string) {
    return this.workspaces.search(this.ref, query, 100);
  }
}
