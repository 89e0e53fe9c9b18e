import type { InquestClient } from '@inquest/client';
import { Refused, type RunsQuery } from '@inquest/contracts';
import { EXIT, wrongUsage } from '../../exit';
import { workspaceId } from '../../gateway/connect';
import { findRunId } from '../../gateway/ids';
import { PROGRAM } from '../../terminal/phrases';
import { notify, present } from '../../terminal/screen';
import { listView } from '../list/view';
import type { Control, PlanFlags } from './flags';

/** The run that a control acts on. With several unfinished, it lists them and gives none. */
export async function chooseRun(
  client: InquestClient,
  control: Control,
  words: string[],
  flags: PlanFlags,
): Promise<string | undefined> {
  const named = flags.run === undefined ? words : [flags.run, ...words];
  if (named.length > (flags.session === undefined ? 1 : 0)) {
    throw wrongUsage(`--${control} takes one run or session, and no problem.`);
  }
  if (named[0] !== undefined) return findRunId(client, named[0]);

  const scope: Partial<RunsQuery> =
    flags.session === undefined
      ? {
          workspace_id: await workspaceId(
            client,
            flags.workspace,
            flags.git_url,
          ),
          mine: true,
        }
      : { session_id: flags.session };
  const [latest, ...pages] = await Promise.all([
    client.runs.list({ ...scope, limit: 1 }),
    client.runs.list({ ...scope, phase: 'running' }),
    client.runs.list({ ...scope, phase: 'paused' }),
  ]);
  // A run that paused between the two reads is in both.
  const by_id = new Map(
    pages.flatMap(({ items }) => items).map((run) => [run.id, run]),
  );
  const unfinished = [...by_id.values()].sort((a, b) =>
    b.created_at.localeCompare(a.created_at),
  );

  if (unfinished.length > 1) {
    notify(`${unfinished.length} runs are unfinished. Pick one with --run ID.`);
    present({ items: unfinished, next_cursor: null }, listView, flags);
    process.exitCode = control === 'status' ? EXIT.ok : EXIT.usage;
    return undefined;
  }
  const run = unfinished[0] ?? latest.items[0];
  if (run) return run.id;
  const missing = scope.session_id
    ? `The session "${scope.session_id}" has no run.`
    : 'You have no run in this workspace.';
  throw new Refused({
    code: 'not_found',
    message: `${missing} \`${PROGRAM} list\` shows every run.`,
  });
}
