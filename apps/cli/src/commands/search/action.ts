import type { Passage, SearchResults } from '@inquest/contracts';
import { counted, lineRange } from '@inquest/text';
import { wrongUsage } from '../../exit';
import { connect, workspaceId } from '../../gateway/connect';
import { registerMore } from '../../gateway/workspace';
import type { CommonFlags, WorkspacesFlags } from '../../input/command';
import { codeBlock } from '../../terminal/code';
import { spaced } from '../../terminal/layout';
import { notify, present, type Canvas } from '../../terminal/screen';
import { presentCommits } from './history-view';

export interface SearchFlags extends CommonFlags, WorkspacesFlags {
  history?: boolean;
  limit?: number;
}

/** On a terminal. A pipe gets each passage whole. */
const MAX_PREVIEW_LINES = 10;

export async function searchCommand(q: string, flags: SearchFlags) {
  if (!q) throw wrongUsage('The query is empty. Give some words to look for.');
  const client = await connect();
  const [first] = flags.workspaces ?? [];
  const id = await workspaceId(client, first?.workspace, first?.git_url);
  const options = {
    limit: flags.limit,
    more_workspace_ids: await registerMore(client, flags),
  };
  if (flags.history)
    return presentCommits(
      await client.workspaces.searchHistory(id, { history: q, ...options }),
      flags,
    );
  const found = await client.workspaces.search(id, { q, ...options });
  present(found, resultsView, flags);
  if (found.results.length === 0) notify('No passage matches.');
  for (const remark of found.skipped ?? []) notify(remark);
}

const resultsView = ({ results }: SearchResults, canvas: Canvas) =>
  spaced(results.map((passage) => passageView(passage, canvas)));

function passageView(passage: Passage, canvas: Canvas): string[] {
  const { cyan, dim } = canvas.paint;
  const lines = passage.text.trimEnd().split('\n');
  const hidden = canvas.edge < Infinity ? lines.splice(MAX_PREVIEW_LINES) : [];
  return [
    `${cyan(lineRange(passage))}  ${dim(`score ${passage.score.toFixed(2)}`)}`,
    ...codeBlock(lines.join('\n'), canvas, passage.start_line),
    ...(hidden.length ? [dim(`… ${counted(hidden.length, 'more line')}`)] : []),
  ];
}
