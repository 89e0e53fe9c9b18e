import {
  isRefusal,
  type MessageOutcome,
  type Variant,
} from '@inquest/contracts';
import { sessions, type Intent } from '@inquest/rules/session';
import { modelNameFor, overlay } from '@inquest/rules/workspace';
import { Folds, Streams } from '@inquest/service';
import { Injectable } from '@nestjs/common';
import { Steps } from '../investigations/steps';
import { savedConfig } from '../workspaces/saved-config';
import type { Turn } from './turn';

/** Adds a step to the session's investigation, or begins one. */
@Injectable()
export class SessionSteps {
  constructor(
    private readonly streams: Streams,
    private readonly folds: Folds,
    private readonly steps: Steps,
  ) {}

  async take(
    turn: Turn,
    { step }: Variant<Intent, 'step'>,
  ): Promise<MessageOutcome> {
    const { session, workspace_id, idempotency } = turn;
    const profile_id = turn.body.run_options?.profile_id;
    const body = { ...step, workspace_id, profile_id };
    const consent = { may_pay_again: !turn.is_relayed };
    const receipt = await this.steps
      .take(body, idempotency, consent)
      .catch(async (error: unknown) => {
        const model =
          isRefusal(error, 'model_required') && (await this.usualModel(turn));
        if (!model) throw error;
        return this.steps.take({ ...body, model }, idempotency, consent);
      });
    if (receipt.session_id !== session.investigation_id)
      await this.streams.execute(sessions, session.id, {
        type: 'JoinInvestigation',
        workspace_id,
        investigation_id: receipt.session_id,
      });
    return { kind: 'step', receipt };
  }

  /** The one that would solve a problem here. */
  private async usualModel({ workspace_id, body }: Turn) {
    const config = await savedConfig(this.folds, workspace_id);
    return modelNameFor(
      overlay(config.settings, body.run_options ?? {}),
      'solver',
    );
  }
}
