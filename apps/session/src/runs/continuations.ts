import { Bus } from '@inquest/bus';
import {
  checkCitations,
  Refused,
  type FollowUpSpec,
  type Inheritance,
  type StartRunBody,
  type WorkspaceRef,
} from '@inquest/contracts';
import { accepted } from '@inquest/input';
import {
  citationsToInherit,
  citationsToReport,
  continuedRequest,
  followUpOf,
  followUpRequest,
  inheritanceOf,
  runs,
  runSpecOf,
} from '@inquest/rules/run';
import { Folds } from '@inquest/service';
import { Injectable } from '@nestjs/common';

type CompleteBody = StartRunBody & { problem: string };

/** What a request for a run takes from the run that it continues or follows up on, if it names one. */
@Injectable()
export class Continuations {
  constructor(
    private readonly folds: Folds,
    private readonly bus: Bus,
  ) {}

  async complete(asked: StartRunBody): Promise<CompleteBody> {
    const body = await this.followingUp(asked);
    const { continue_from, problem } = body;
    if (continue_from) {
      const { state } = await this.folds.load(runs, continue_from);
      return accepted(continuedRequest(body, state));
    }
    if (problem) return { ...body, problem };
    throw new Refused({
      code: 'invalid_input',
      field: 'problem',
      message: 'problem is required, unless continue_from names a run.',
    });
  }

  async workspaceOf({
    continue_from,
    follow_up_to,
  }: CompleteBody): Promise<WorkspaceRef | undefined> {
    const id = continue_from ?? follow_up_to;
    if (!id) return undefined;
    const { state } = await this.folds.load(runs, id);
    return runSpecOf(state).workspace;
  }

  async inheritance(
    { continue_from, problem }: CompleteBody,
    workspace: WorkspaceRef,
  ): Promise<Inheritance | undefined> {
    if (!continue_from) return undefined;
    const { state: earlier } = await this.folds.load(runs, continue_from);
    const citations = citationsToInherit(earlier);
    const rechecked = await this.bus.call(checkCitations, {
      workspace,
      citations,
    });
    return inheritanceOf(earlier, problem, rechecked);
  }

  async followUp(
    { follow_up_to }: CompleteBody,
    workspace: WorkspaceRef,
  ): Promise<FollowUpSpec | undefined> {
    if (!follow_up_to) return undefined;
    const { state: earlier } = await this.folds.load(runs, follow_up_to);
    const citations = citationsToReport(earlier);
    const input = { workspace, citations, quick: true };
    return followUpOf(earlier, await this.bus.call(checkCitations, input));
  }

  private async followingUp(body: StartRunBody): Promise<StartRunBody> {
    if (!body.follow_up_to) return body;
    const { state } = await this.folds.load(runs, body.follow_up_to);
    return accepted(followUpRequest(body, state));
  }
}
