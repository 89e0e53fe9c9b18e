import { LIMIT_NAMES, ROLES, type ChosenSettings } from '@inquest/contracts';

export type SettingValue = string | number | undefined;

/** A setting on which a draft and a save from elsewhere disagree. */
export interface Difference {
  name: string;
  mine: SettingValue;
  theirs: SettingValue;
}

/** Every single setting. No role or limit shares a name with another setting. */
export const flatten = ({
  models,
  limits,
  ...others
}: ChosenSettings): Record<string, SettingValue> => ({
  ...others,
  ...models,
  ...limits,
});

export function withSetting(
  settings: ChosenSettings,
  name: string,
  value: SettingValue,
): ChosenSettings {
  if (ROLES.some((role) => role === name))
    return { ...settings, models: { ...settings.models, [name]: value } };
  if (LIMIT_NAMES.some((limit) => limit === name))
    return { ...settings, limits: { ...settings.limits, [name]: value } };
  return { ...settings, [name]: value };
}

/** Two edits of one base, with both sides' changes. Where they changed the same setting, mine leads. */
export function merge(
  base: ChosenSettings,
  draft: ChosenSettings,
  saved: ChosenSettings,
): { settings: ChosenSettings; differences: Difference[] } {
  const [was, mine, theirs] = [flatten(base), flatten(draft), flatten(saved)];
  const differences = Object.keys({ ...mine, ...theirs })
    .filter((name) => mine[name] !== theirs[name])
    .map((name) => ({ name, mine: mine[name], theirs: theirs[name] }));
  const settings = differences
    .filter(({ name }) => mine[name] === was[name])
    .reduce((sofar, each) => withSetting(sofar, each.name, each.theirs), draft);
  return { settings, differences };
}
