import { liveNamesIn, type StartRunBody } from '@inquest/contracts';

/** What the workspace adds to a request. */
interface Usual {
  git_url?: string;
  live?: string;
}

/**
 * Whether the run's start may wait for a git host or a live source, which can take minutes.
 * Any other start has a short timeout, so that its caller soon hears of a service that has died.
 */
export const mayFetch = (body: StartRunBody, usual: Usual): boolean =>
  Boolean(
    usual.git_url ??
    body.ref ??
    body.since ??
    body.continue_from ??
    body.follow_up_to ??
    body.more_workspace_ids ??
    body.session_id,
  ) || liveNamesIn(body.live ?? usual.live).length > 0;
