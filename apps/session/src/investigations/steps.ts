import { Bus } from '@inquest/bus';
import {
  INVESTIGATION_PREFIX,
  readStepFiles,
  Refused,
  type AttachedFile,
  type Idempotency,
  type InvestigationCommand,
  type StepBody,
  type StepDraft,
  type StepReceipt,
} from '@inquest/contracts';
import { accepted } from '@inquest/input';
import { present } from '@inquest/prelude';
import {
  draftStep,
  entrySentAs,
  investigations,
  lastRealModel,
  noSuchInvestigation,
  type Investigation,
} from '@inquest/rules/investigation';
import { Folds, Streams } from '@inquest/service';
import { Injectable } from '@nestjs/common';
import { createHash } from 'node:crypto';
import { newId } from '../ids';
import { blame } from '../runs/blame';
import { registeredWorkspace } from '../workspaces/registered';
import { InvestigationSettings } from './settings';
import { StepModels } from './step-models';

interface StepOptions {
  may_pay_again?: boolean;
  warnings?: string[];
}

/** Everything that a step names is resolved here, before anything is recorded. */
@Injectable()
export class Steps {
  constructor(
    private readonly streams: Streams,
    private readonly folds: Folds,
    private readonly bus: Bus,
    private readonly models: StepModels,
    private readonly settings: InvestigationSettings,
  ) {}

  async take(
    body: StepBody,
    idempotency?: Idempotency,
    { may_pay_again = true, warnings = [] }: StepOptions = {},
  ): Promise<StepReceipt> {
    const id =
      body.continuation_id ?? newId(INVESTIGATION_PREFIX, idempotency?.key);
    const [before, is_repeat] = await Promise.all([
      this.folds.load(investigations, id),
      this.streams.isRepeat(idempotency),
    ]);
    if (body.continuation_id && before.version === 0)
      throw new Refused(noSuchInvestigation(id));

    const draft = await this.draft(body, idempotency, warnings);
    if (is_repeat && !may_pay_again)
      return receiptFor(
        (await this.folds.load(investigations, id)).state,
        draft,
      );
    const command: InvestigationCommand = {
      type: 'TakeStep',
      draft,
      is_repeat,
      ...(await this.models.resolve(body, lastRealModel(before.state))),
      max_tokens: body.max_tokens,
      history_tokens: this.settings.history_tokens,
    };
    const { state } = await this.streams.execute(
      investigations,
      id,
      command,
      // A repeat must still reach the rules, which retry its analysis if that failed.
      is_repeat ? undefined : idempotency,
    );
    return receiptFor(state, draft);
  }

  private async draft(
    body: StepBody,
    idempotency: Idempotency | undefined,
    earlier_warnings: string[],
  ): Promise<StepDraft> {
    const { content, warnings } = accepted(
      draftStep(body, await this.workspaceFiles(body)),
    );
    return {
      ...content,
      warnings: [...earlier_warnings, ...warnings],
      workspace_id: body.workspace_id,
      step_number: body.step_number,
      fingerprint: createHash('sha256')
        .update(JSON.stringify(content))
        .digest('hex'),
      idempotency_key: idempotency?.key,
    };
  }

  private async workspaceFiles(body: StepBody): Promise<AttachedFile[]> {
    const {
      workspace_id,
      files_checked = [],
      relevant_files: relevant = [],
    } = body;
    const checked = files_checked.filter((file) => typeof file === 'string');
    if (workspace_id) {
      const workspace = await registeredWorkspace(this.folds, workspace_id);
      return this.bus
        .call(readStepFiles, { workspace, checked, relevant })
        .catch(blame('workspace_id'));
    }
    if (checked.length === 0) return [];
    throw new Refused({
      code: 'invalid_input',
      field: 'files_checked',
      message:
        'files_checked has a bare path. Send it as {path, content}, or name its workspace with workspace_id.',
    });
  }
}

function receiptFor(
  investigation: Investigation,
  draft: StepDraft,
): StepReceipt {
  const { step } = present(entrySentAs(investigation, draft, true), 'the step');
  return {
    session_id: investigation.id,
    step_number: step.step_number,
    revision: step.revision,
  };
}
