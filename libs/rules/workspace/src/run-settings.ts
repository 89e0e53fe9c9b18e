import {
  BUDGETS,
  LIMIT_NAMES,
  LIMITS,
  type ChosenSettings,
  type Limits,
  type RunSettings,
  type ThinkingMode,
} from '@inquest/contracts';

/** Thinking is reserved for every request, and a run makes many. */
export const RUN_THINKING_MODE: ThinkingMode = 'low';

/** A connection that adds this much to each request would spend the default budget on itself. */
const HEAVY_OVERHEAD_TOKENS = 1000;

/** A request's own limits outrank its preset, which outranks the defaults. */
export function runSettings(
  request: ChosenSettings,
  models: RunSettings['models'],
): RunSettings {
  const bindings = Object.values(models);
  const isHeavy = bindings.some(
    (model) => model.overhead_tokens >= HEAVY_OVERHEAD_TOKENS,
  );
  const defaults = Object.fromEntries(
    LIMIT_NAMES.map((name) => [name, LIMITS[name].default]),
  ) as Limits;
  return {
    mode: request.mode ?? 'standard',
    on_unknown: request.on_unknown ?? 'pause',
    models,
    limits: {
      ...defaults,
      ...(bindings.some((model) => model.local) && { max_agents: 1 }),
      ...BUDGETS[request.budget ?? (isHeavy ? 'large' : 'default')],
      ...request.limits,
    },
  };
}
