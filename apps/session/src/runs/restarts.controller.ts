import { Receives, type Envelope } from '@inquest/bus';
import {
  reportIdOf,
  sessionStream,
  unlessDeleted,
  type RunSpec,
  type SessionCommand,
  type Variant,
} from '@inquest/contracts';
import { deliveries } from '@inquest/rules/delivery';
import {
  inputsWith,
  joined,
  runs,
  runSpecOf,
  type Run,
} from '@inquest/rules/run';
import { sessions } from '@inquest/rules/session';
import { Folds, Streams } from '@inquest/service';
import { Controller } from '@nestjs/common';
import { Recall } from '../memory/recall';
import { KeptProblems } from './kept-problems';
import { RunEvidence } from './run-evidence';
import { RunLiveSources } from './run-live-sources';

/** Starts the run that takes the place of one whose pause was answered with `restart`. */
@Controller()
export class RestartsController {
  constructor(
    private readonly streams: Streams,
    private readonly folds: Folds,
    private readonly evidence: RunEvidence,
    private readonly live: RunLiveSources,
    private readonly recall: Recall,
    private readonly kept: KeptProblems,
  ) {}

  /** The only command that reaches a session as a message. */
  @Receives(sessionStream)
  async restart(message: Envelope<Variant<SessionCommand, 'RestartRun'>>) {
    const { run_id, finished_run_id } = message.command;
    const ended = await this.folds
      .load(runs, finished_run_id)
      .catch(unlessDeleted);
    if (!ended) return this.streams.receive(sessions, message);
    const delivery = await this.folds.load(
      deliveries,
      reportIdOf(finished_run_id),
    );
    const command = {
      ...message.command,
      spec: await this.successor(run_id, ended.state),
      destinations: delivery.state.recipients.map((each) => each.destination),
    };
    const session = await this.folds.load(sessions, message.stream_id);
    await this.streams.receive(sessions, { ...message, command });
    await this.kept.deleteIfReleased(session.state);
  }

  /** The input as the problem, under all else that the ended run had. */
  private async successor(run_id: string, ended: Run): Promise<RunSpec> {
    const spec = runSpecOf(ended);
    const problem = joined(inputsWith(ended, 'restarted'));
    // Its own copy of the sources, since the ended run's go when that is deleted.
    const continued = spec.workspace;
    const pinned = await this.evidence.pinned(
      continued,
      run_id,
      {},
      { continued },
    );
    const workspace = await this.live.add(pinned, run_id, {
      names: [],
      body: {},
      continued,
    });
    const memory = spec.memory && {
      recalled: await this.recall.hintsFor(workspace, problem),
    };
    return {
      ...spec,
      workspace,
      problem,
      memory,
      inheritance: undefined,
      challenge: undefined,
    };
  }
}
