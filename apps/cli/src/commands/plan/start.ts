import { lacksModel } from '@inquest/client';
import {
  fragmentOf,
  liveNamesIn,
  OFFLINE_MODEL,
  type RunView,
  type StartRunBody,
} from '@inquest/contracts';
import { fstatSync } from 'node:fs';
import { interruption, wrongUsage } from '../../exit';
import { connect } from '../../gateway/connect';
import { findRunId } from '../../gateway/ids';
import { showComparison } from '../../incidents/show-comparison';
import { readProblem } from '../../input/problem';
import { notify } from '../../terminal/screen';
import { attend } from './attend';
import type { PlanFlags } from './flags';
import { findIncluded } from './include';
import { requestOf } from './request';
import { suggestModels } from './suggest-models';

/** `asked_of` is the run that a follow-up is about. */
export async function startRun(
  words: string[],
  flags: PlanFlags,
  asked_of?: string,
) {
  const needs_none =
    flags.continue !== undefined &&
    words.length === 0 &&
    flags.file === undefined;
  if (needs_none && fstatSync(0).isFIFO())
    notify(
      'With --continue, piped text is read only if the problem is given as -.',
    );
  const included = await findIncluded(words, flags);
  const problem = needs_none ? undefined : await readProblem(words, flags.file);
  const client = await connect();
  const typed = asked_of ?? flags.continue;
  const earlier =
    typed === undefined
      ? undefined
      : await client.runs.get(await findRunId(client, typed));
  const request = await requestOf(
    client,
    flags,
    included,
    earlier?.workspace_id,
  );
  const { profile_id, sources } = request;

  // From here on a run may exist, and Ctrl-C must not leave without naming it.
  const signal = interruption();
  const body = {
    ...request,
    problem,
    no_mask: flags.mask === false || undefined,
    [asked_of ? 'follow_up_to' : 'continue_from']: earlier?.id,
  };
  const run = await startWithAModel(client.runs.start, body);
  for (const warning of run.warnings ?? []) notify(`warning: ${warning}`);
  notify(`Watch it at ${client.url}/${fragmentOf('runs', run.id)}`);
  await attend({ client, flags, signal }, run, 0);
  const has_data = sources !== undefined || liveNamesIn(flags.live).length > 0;
  if (has_data && !flags.detach && !flags.json && !signal.aborted)
    await showComparison(client, run.id);

  if (
    !asked_of &&
    Object.values(run.models).every((name) => name === OFFLINE_MODEL)
  ) {
    suggestModels(await client.models.list({ profile_id }), run.problem, flags);
  }
}

/** The workspace's settings come first, so the CLI names a model only when the gateway has none. */
export async function startWithAModel(
  start: (body: StartRunBody) => Promise<RunView>,
  body: StartRunBody,
) {
  try {
    return await start(body);
  } catch (error) {
    if (!lacksModel(error, body)) throw error;
  }
  const model = process.env.INQUEST_MODEL?.trim();
  if (model) return start({ ...body, model });
  if (body.models) {
    throw wrongUsage('Some roles have no model. Add --model for the rest.');
  }
  const run = await start({ ...body, model: OFFLINE_MODEL });
  notify('No model is named, so this run uses offline: passages, no analysis.');
  return run;
}
