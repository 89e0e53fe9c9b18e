import type { InquestClient } from '@inquest/client';
import {
  choiceName,
  type ResumeRunBody,
  type RunView,
} from '@inquest/contracts';
import { profileId } from '../../gateway/connect';

/** Answers the run's pause. This terminal's keys go along where the answer is about models. */
export async function answerPause(
  client: InquestClient,
  run: RunView,
  { choice, settings }: ResumeRunBody,
): Promise<RunView> {
  const needs_keys =
    run.pause?.reason === 'model_unavailable' ||
    choiceName(choice) === 'apply_settings' ||
    Boolean(settings?.model ?? settings?.models);
  const stops = choiceName(choice) === 'finish';
  const profile_id = needs_keys && !stops ? await profileId() : undefined;
  return client.runs.resume(run.id, { choice, settings, profile_id });
}
