import { Answers, Bus } from '@inquest/bus';
import {
  FETCH_TIMEOUT_MS,
  isRefusal,
  MAX_INCLUDED_FILES,
  readStepFiles,
  Refused,
  startChallenge,
  type ChallengeBody,
  type InputOf,
  type StepFile,
} from '@inquest/contracts';
import { accepted } from '@inquest/input';
import {
  challengeOf,
  copiesOf,
  investigations,
  lastRealModel,
  recentFiles,
  type Investigation,
} from '@inquest/rules/investigation';
import { Folds, Streams } from '@inquest/service';
import { Controller } from '@nestjs/common';
import { newId } from '../ids';
import { blame } from '../runs/blame';
import { RunRequests } from '../runs/run-requests';
import { registeredWorkspace } from '../workspaces/registered';

@Controller()
export class ChallengesController {
  constructor(
    private readonly bus: Bus,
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
    const asked = {
      ...body,
      problem,
      session_id,
      model: body.model ?? lastRealModel(state),
      sources: await this.sources(state, body),
    };
    try {
      await this.requests.start(run_id, asked, idempotency, { challenge });
    } catch (error) {
      if (!isRefusal(error, 'session_busy')) throw error;
      const message = `A challenge of ${id} is already under way in this workspace. Wait for its run, or cancel it.`;
      throw new Refused({ code: 'session_busy', message });
    }
    return { run_id };
  }

  /** The request's own, and then a copy of each checked file that is not in the workspace. */
  private async sources(
    investigation: Investigation,
    { workspace_id, sources = [] }: ChallengeBody,
  ) {
    const files = recentFiles(investigation);
    const all = [
      ...sources,
      ...copiesOf(await this.outside(workspace_id, files)),
    ];
    return all.length > 0 ? all.slice(0, MAX_INCLUDED_FILES) : undefined;
  }

  private async outside(
    workspace_id: string,
    files: StepFile[],
  ): Promise<StepFile[]> {
    if (files.length === 0) return [];
    const workspace = await registeredWorkspace(this.folds, workspace_id);
    const checked = files.map(({ path }) => path);
    try {
      const read = await this.bus.call(
        { ...readStepFiles, timeout_ms: FETCH_TIMEOUT_MS },
        { workspace, checked, relevant: [] },
      );
      return files.filter((_, index) => 'unreadable' in (read[index] ?? {}));
    } catch (error) {
      if (!isRefusal(error, 'too_large')) return blame('workspace_id')(error);
      // A file that is too large to read here is in the workspace, but it hides the answer for the rest.
      if (files.length === 1) return [];
      const each = files.map((file) => this.outside(workspace_id, [file]));
      return (await Promise.all(each)).flat();
    }
  }
}
