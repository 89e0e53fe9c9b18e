import {
  LIMIT_NAMES,
  ROLES,
  type ChosenSettings,
  type Limits,
  type Role,
  type StartRunBody,
} from '@inquest/contracts';
import type { Flag } from '../../input/command';

const PLAIN_SETTINGS = [
  'model',
  'thinking_mode',
  'mode',
  'budget',
  'on_unknown',
  'live',
] as const;

/** Flags that go into the request under their own names. */
const PASSED_ON = [
  ...PLAIN_SETTINGS,
  'memory',
  'capture',
  'deliver_to',
  'since',
  'onset',
  'timezone',
  'date_order',
  'postmortem',
] as const;

export interface SettingFlags
  extends
    Pick<StartRunBody, (typeof PASSED_ON)[number]>,
    Partial<Limits & Record<`${Role}_model`, string>> {
  session?: string;
}

export function settingsOf(flags: SettingFlags): Partial<StartRunBody> {
  return {
    ...given(PASSED_ON, (name) => flags[name]),
    ...chosenSettings(flags),
    session_id: flags.session,
  };
}

/** Nothing if no setting was given. */
export function chosenSettings(
  flags: SettingFlags,
): ChosenSettings | undefined {
  const groups = {
    models: given(ROLES, (role) => flags[`${role}_model`]),
    limits: given(LIMIT_NAMES, (name) => flags[name]),
  };
  const values = { ...flags, ...groups };
  return given([...PLAIN_SETTINGS, 'models', 'limits'], (name) => values[name]);
}

/** Such a flag also goes with `--configure` and `--resume`. */
export const isSetting = (flag: Flag): boolean =>
  chosenSettings({ [flag.attributeName()]: true }) !== undefined;

function given<Name extends string>(
  names: readonly Name[],
  valueOf: (name: Name) => unknown,
): object | undefined {
  const entries = names
    .map((name) => [name, valueOf(name)] as const)
    .filter(([, value]) => value !== undefined);
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}
