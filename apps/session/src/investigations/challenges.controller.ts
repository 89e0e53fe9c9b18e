import { Answers } from '@inquest/bus';
import {
  isRefusal,
  Refused,
  startChallenge,
  type InputOf,
} from '@inquest/contracts';
import { accepted } from '@inquest/input';
import { challengeOf, investigations } from '@inquest/rules/investigation';
import { Folds, Streams } from '@inquest/service';
import { Controller } from '@nestjs/common';
import { newId } from '../ids';
import { RunRequests } from '../runs/run-requests';

@Controller()
export class ChallengesController {
  constructor(
    private readonly streams: Streams,
    private readonly folds: Folds,
    private readonly requests: RunRequests,
  ) {}

  @Answers(startChallenge)
  async start({ id, body, idempotency }: InputOf<typeof startChallenge>) {
    const run_id = newId('run', idempotency?.key);
    if (await this.streams.isRepeat(idempotency)) return { run_id };
    const { state } = await this.folds.load(investigations, id);
    const { problem, challenge } = accepted(challengeOf(state));
    // A session has one unfinished run at most, so a second click pays for nothing.
    const session_id = newId('session', `${id} ${body.workspace_id}`);
    const asked = { ...body, problem, session_id };
    try {
      await this.requests.start(run_id, asked, idempotency, { challenge });
    } catch (error) {
      if (!isRefusal(error, 'session_busy')) throw error;
      const message = `A challenge of ${id} is already under way in this workspace. Wait for its run, or cancel it.`;
      throw new Refused({ code: 'session_busy', message });
    }
    return { run_id };
  }
}
