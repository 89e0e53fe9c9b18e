import { InquestClient } from '@inquest/client';
import { ensureStack, saveProfile } from '@inquest/local-stack';
import { counted } from '@inquest/text';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { evaluate, requireEmpty, type Plan } from './evaluate';
import { readFlags, settingsOf, type Flags } from './flags';
import { filesToFreeze, freeze } from './freeze';
import { pairsOf } from './pairs';
import { readSuite } from './problems';
import { summary } from './summary';

/** This program runs from dist/. */
const CHECKOUT = fileURLToPath(new URL('..', import.meta.url));
const INTERRUPTED = 130;

async function main(flags: Flags) {
  const file = flags.problems ?? join(CHECKOUT, 'tools/eval/problems.yaml');
  const workspace = flags.workspace ?? (flags.problems ? '.' : CHECKOUT);
  const suite = await readSuite(file);
  const files = await filesToFreeze(workspace, file, suite);
  if (flags.check) {
    console.error(
      `${counted(suite.problems.length, 'problem')} on ${counted(files.length, 'file')}.`,
    );
    return console.log(JSON.stringify(suite, null, 2));
  }
  const time = new Date().toISOString().slice(0, 19).replaceAll(':', '');
  const out = flags.out ?? join('eval-results', time);
  requireEmpty(out);
  const folder = mkdtempSync(join(tmpdir(), 'inquest-eval-'));
  try {
    const tree = freeze(workspace, files, folder);
    await compare(flags, {
      problems: suite.problems,
      repeats: flags.repeats,
      tree,
      out,
    });
  } finally {
    rmSync(folder, { recursive: true });
  }
}

async function compare(flags: Flags, plan: Plan) {
  const { client, profile_id } = await connect();
  // A new folder is a new workspace, with no saved settings and no notes.
  const { id: workspace_id } = await client.workspaces.register({
    path: plan.tree.path,
  });
  // Builds the index, so that the first trial is not timed for it.
  await client.workspaces.search(workspace_id, { q: 'index', limit: 1 });
  const interruption = new AbortController();
  // Ctrl-C can come twice: from the terminal, and passed on by npm.
  process.on('SIGINT', () => interruption.abort());
  const { signal } = interruption;
  const settings = settingsOf(flags);
  const trials = await evaluate(
    {
      client,
      tree: plan.tree.path,
      workspace_id,
      profile_id,
      settings,
      signal,
    },
    plan,
  );
  console.log(summary(trials, pairsOf(trials)));
  if (trials.length > 0)
    console.error(
      `\nThese figures do not say which answer is better. For that, grade ${join(plan.out, 'sheet.md')}.`,
    );
  if (trials.some(({ failure }) => failure)) process.exitCode = 1;
  if (signal.aborted) process.exitCode = INTERRUPTED;
}

async function connect() {
  const { env } = process;
  const url = env.INQUEST_URL?.trim();
  if (url) {
    const api_key = env.INQUEST_API_KEY?.trim() ?? '';
    return { client: new InquestClient({ url, api_key }) };
  }
  const stack = await ensureStack({ env, notify: console.error });
  return {
    client: new InquestClient(stack),
    profile_id: await saveProfile({ env }),
  };
}

await main(readFlags()).catch((error: Error) => {
  console.error(error.message);
  process.exitCode = 1;
});
