import { Bus } from '@inquest/bus';
import {
  resolveModel,
  ROLES,
  type ModelBinding,
  type RunOptions,
  type RunSettings,
} from '@inquest/contracts';
import { modelNameFor } from '@inquest/rules/workspace';
import { Injectable } from '@nestjs/common';
import { blame } from './blame';

@Injectable()
export class ModelResolver {
  constructor(private readonly bus: Bus) {}

  /** A binding for every role, or a refusal that names the field at fault. */
  async resolve(options: RunOptions): Promise<RunSettings['models']> {
    const { thinking_mode, profile_id } = options;
    const resolved = new Map<string | undefined, ModelBinding>();
    const models: Partial<RunSettings['models']> = {};
    for (const role of ROLES) {
      const name = modelNameFor(options, role);
      const field = options.models?.[role] ? `models.${role}` : 'model';
      const model =
        resolved.get(name) ??
        (await this.bus
          .call(resolveModel, { name, thinking_mode, profile_id })
          .catch(blame(field)));
      resolved.set(name, model);
      models[role] = model;
    }
    return models as RunSettings['models'];
  }
}
