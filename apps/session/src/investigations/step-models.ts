import { Bus } from '@inquest/bus';
import {
  isRefusal,
  resolveModel,
  type InvestigationCommand,
  type ModelBinding,
  type StepBody,
  type Variant,
} from '@inquest/contracts';
import { accepted } from '@inquest/input';
import { namedModel } from '@inquest/rules/investigation';
import { Injectable } from '@nestjs/common';
import { blame } from '../runs/blame';
import { InvestigationSettings } from './settings';

type Choice = Pick<
  Variant<InvestigationCommand, 'TakeStep'>,
  'model' | 'chosen' | 'reviewer'
>;

const DEFAULT_THINKING_MODE = 'medium';
const DEFAULT_PROVIDER = 'claude';

@Injectable()
export class StepModels {
  constructor(
    private readonly bus: Bus,
    private readonly settings: InvestigationSettings,
  ) {}

  /** The model named; else the last real one; else `INQUEST_MODEL`; else `claude`, if installed. */
  async resolve(
    body: StepBody,
    last_model: string | undefined,
  ): Promise<Choice> {
    const named = accepted(namedModel(body));
    const model = await (named
      ? this.named(body, named, last_model)
      : this.usual(body, last_model));
    const chosen: Choice['chosen'] = [
      ...(named ? (['name'] as const) : []),
      ...(body.thinking_mode ? (['thinking_mode'] as const) : []),
    ];
    if (!body.use_assistant_model) return { model, chosen };
    // A terminal with a profile sends its own choice, and must not get another terminal's.
    const assistant =
      body.assistant_model ??
      (body.profile_id ? undefined : this.settings.assistant_model);
    const reviewer = assistant
      ? await this.bind(body, assistant).catch(blame('assistant_model'))
      : model;
    return { model, chosen, reviewer };
  }

  /** A provider that needs a model takes the usual one, if that is its own. */
  private async named(
    body: StepBody,
    name: string,
    last_model: string | undefined,
  ): Promise<ModelBinding> {
    try {
      return await this.bind(body, name);
    } catch (error) {
      if (body.model) throw error;
      const usual = await this.bind(body, last_model).catch(() => undefined);
      return usual?.connection === name ? usual : blame('provider')(error);
    }
  }

  private async usual(
    body: StepBody,
    last_model: string | undefined,
  ): Promise<ModelBinding> {
    try {
      return await this.bind(body, last_model);
    } catch (none) {
      if (!isRefusal(none, 'model_required')) throw none;
      return this.bind(body, DEFAULT_PROVIDER).catch((error: unknown) => {
        throw isRefusal(error, 'unknown_model') ? none : error;
      });
    }
  }

  private bind(
    { thinking_mode = DEFAULT_THINKING_MODE, profile_id }: StepBody,
    name: string | undefined,
  ) {
    return this.bus.call(resolveModel, { name, thinking_mode, profile_id });
  }
}
