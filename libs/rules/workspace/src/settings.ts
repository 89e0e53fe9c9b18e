import {
  BUDGETS,
  LIMIT_NAMES,
  LIMITS,
  type ChosenSettings,
  type Limits,
  type ModelCatalog,
  type Role,
  type RunSettings,
} from '@inquest/contracts';
import { runSettings } from './run-settings';

/**
 * Settings laid over others. A broad choice on top outranks the narrow ones beneath it: `model`
 * those for single roles, and `budget` the limits that presets set.
 */
export function overlay<
  Base extends ChosenSettings,
  Top extends ChosenSettings,
>(base: Base, top: Top): Base & Top {
  const limits = Object.entries(base.limits ?? {}).filter(
    ([name]) => !(top.budget && name in BUDGETS.large),
  );
  return {
    ...base,
    ...given(top),
    models: given({ ...(!top.model && base.models), ...top.models }),
    limits: given({ ...Object.fromEntries(limits), ...top.limits }),
  } as Base & Top;
}

/** Without its unset fields, and nothing at all if that leaves none. */
function given(fields: object): object | undefined {
  const set = Object.entries(fields).filter(([, value]) => value !== undefined);
  return set.length > 0 ? Object.fromEntries(set) : undefined;
}

export const modelNameFor = (
  { model, models }: ChosenSettings,
  role: Role,
): string | undefined =>
  models?.[role] ??
  (role === 'alternative' ? models?.solver : undefined) ??
  model;

/** A model of each connection leads, so that a long list from one hides no other. */
export function modelsOnOffer({ items, connections }: ModelCatalog): string[] {
  const suggested = connections.flatMap(({ ready, suggested_model }) =>
    ready && suggested_model ? [suggested_model] : [],
  );
  return [...new Set([...suggested, ...items.map(({ id }) => id)])];
}

/** The choices that would give these settings again. */
export const choicesOf = ({
  models,
  ...settings
}: RunSettings): ChosenSettings => ({
  mode: settings.mode,
  on_unknown: settings.on_unknown,
  limits: chosenLimits(settings.limits, runSettings({}, models).limits),
  thinking_mode: models.planner.thinking_mode,
  models: Object.fromEntries(
    Object.entries(models).map(([role, { name }]) => [role, name]),
  ),
});

/** A limit that is only its models' default follows them when they change, unless that would lower it. */
const chosenLimits = (limits: Limits, defaults: Limits): Partial<Limits> =>
  Object.fromEntries(
    LIMIT_NAMES.filter(
      (name) =>
        limits[name] !== defaults[name] || limits[name] > LIMITS[name].default,
    ).map((name) => [name, limits[name]]),
  );

/** Each choice under the name of its flag, such as `critic-model` or `max-tokens`. */
export const settingRows = ({
  model,
  models = {},
  limits = {},
  ...others
}: ChosenSettings): [name: string, value: string][] =>
  [
    ['model', model] as const,
    ...Object.entries(models).map(
      ([role, name]) => [`${role}_model`, name] as const,
    ),
    ...Object.entries({ ...others, ...limits }),
  ].flatMap(([name, value]) =>
    value === undefined ? [] : [[name.replaceAll('_', '-'), String(value)]],
  );
