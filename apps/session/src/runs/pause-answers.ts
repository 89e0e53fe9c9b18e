import { Bus } from '@inquest/bus';
import {
  choiceName,
  commandCall,
  Refused,
  runStream,
  type Idempotency,
  type ResumeRunBody,
  type RunSettings,
} from '@inquest/contracts';
import { runs, runSpecOf, settingsOf, type Run } from '@inquest/rules/run';
import { choicesOf, overlay, runSettings } from '@inquest/rules/workspace';
import { Folds } from '@inquest/service';
import { Injectable } from '@nestjs/common';
import { newId } from '../ids';
import { savedConfig } from '../workspaces/saved-config';
import { ModelResolver } from './model-resolver';

const commandRun = commandCall(runStream);

/** Answers a run's pause, with whatever new settings the answer asks for. */
@Injectable()
export class PauseAnswers {
  constructor(
    private readonly folds: Folds,
    private readonly bus: Bus,
    private readonly models: ModelResolver,
  ) {}

  async resume(id: string, body: ResumeRunBody, idempotency?: Idempotency) {
    const { state: run } = await this.folds.load(runs, id);
    const settings =
      run.pauses.length > 0 ? await this.newSettings(run, body) : undefined;
    await this.bus.call(commandRun, {
      id,
      command: {
        type: 'ResumeRun',
        choice: body.choice,
        settings,
        next_run_id: newId('run', `after ${id}`),
      },
      idempotency,
    });
  }

  private async newSettings(
    run: Run,
    body: ResumeRunBody,
  ): Promise<RunSettings | undefined> {
    const current = settingsOf(run);
    const pinned = current.models.planner.profile_id;
    const { settings: asked = {}, profile_id = pinned } = body;
    const saved =
      choiceName(body.choice) === 'apply_settings'
        ? await this.saved(run, body)
        : undefined;
    if (!saved && Object.keys(asked).length === 0 && profile_id === pinned)
      return undefined;
    const base = overlay(choicesOf(current), { ...saved, mode: current.mode });
    const chosen = overlay(base, asked);
    const models = await this.models.resolve({ ...chosen, profile_id });
    return runSettings(chosen, models);
  }

  private async saved(run: Run, { choice }: ResumeRunBody) {
    const { id } = runSpecOf(run).workspace;
    const config = await savedConfig(this.folds, id);
    if (config.revision > 0) return config.settings;
    const message = `The workspace has no saved settings. Save some with --configure, then choose ${choice} again.`;
    throw new Refused({ code: 'invalid_input', field: 'choice', message });
  }
}
