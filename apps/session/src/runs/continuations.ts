import { Bus } from '@inquest/bus';
import {
  checkCitations,
  Refused,
  type Inheritance,
  type StartRunBody,
  type WorkspaceRef,
} from '@inquest/contracts';
import {
  citationsToInherit,
  continuedRequest,
  inheritanceOf,
  runs,
  runSpecOf,
} from '@inquest/rules/run';
import { Folds } from '@inquest/service';
import { Injectable } from '@nestjs/common';

type CompleteBody = StartRunBody & { problem: string };

/** What a request for a run takes from the run that it continues, if it names one. */
@Injectable()
export class Continuations {
  constructor(
    private readonly folds: Folds,
    private readonly bus: Bus,
  ) {}

  async complete(body: StartRunBody): Promise<CompleteBody> {
    const { continue_from, problem } = body;
    if (continue_from) {
      const { state } = await this.folds.load(runs, continue_from);
      const continued = continuedRequest(body, state);
      if ('refusal' in continued) throw new Refused(continued.refusal);
      return continued.body;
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
  }: CompleteBody): Promise<WorkspaceRef | undefined> {
    if (!continue_from) return undefined;
    const { state } = await this.folds.load(runs, continue_from);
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
}
