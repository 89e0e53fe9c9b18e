import { Workspaces } from '@inquest/workspace';
import { rgPath } from '@vscode/ripgrep';
import { execa } from 'execa';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { generateTree, word } from './generated-tree';
import { median, timed } from './load';

const ROUNDS = 9;

type Folder = { id: string; path: string };

/** Figures for `deep_search_files` on a generated tree. */
export async function benchWorkspace(files = 50_000) {
  const path = await mkdtemp(join(tmpdir(), 'inquest-bench-'));
  const workspaces = new Workspaces({ roots: [path] });
  const workspace = { id: 'bench', path };
  try {
    generateTree(path, files);
    const grep = (query: string) => measureGrep(workspaces, workspace, query);
    return {
      files,
      deep_search_files: {
        no_hit: await grep('nowhere in the tree'),
        few_hits: await grep(`> ${files - 1})`),
        many_hits: await grep(word(2000)),
      },
    };
  } finally {
    await workspaces.close();
    await rm(path, { recursive: true });
  }
}

/** Medians of rounds that alternate with plain ripgrep. */
async function measureGrep(
  workspaces: Workspaces,
  workspace: Folder,
  query: string,
) {
  const call = { id: 'bench', name: 'deep_search_files', input: { query } };
  const args = ['--no-config', '--line-number', '--fixed-strings', query, '.'];
  const tool: number[] = [];
  const plain: number[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    tool.push(await timed(() => workspaces.runTool(workspace, call)));
    plain.push(
      await timed(() =>
        execa(rgPath, args, { cwd: workspace.path, reject: false }),
      ),
    );
  }
  const [tool_ms, ripgrep_ms] = [median(tool), median(plain)];
  return { tool_ms, ripgrep_ms, ratio: tool_ms / ripgrep_ms };
}
