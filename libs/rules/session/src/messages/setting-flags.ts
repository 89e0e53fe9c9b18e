import {
  BUDGET_NAMES,
  LIMIT_NAMES,
  LIMITS,
  MODES,
  Name,
  ON_UNKNOWN,
  readQuantity,
  ROLES,
  THINKING_MODES,
  unitsOf,
  type ChosenSettings,
  type LimitName,
} from '@inquest/contracts';
import { thousands } from '@inquest/text';

export interface SettingFlag {
  /** Its valid values, to follow "takes". */
  takes: string;
  values?: readonly string[];
  read: (typed: string) => ChosenSettings | undefined;
}

const model = (choose: (name: string) => ChosenSettings): SettingFlag => ({
  takes: 'a model, as CONNECTION:MODEL',
  read: (typed) => (Name.safeParse(typed).success ? choose(typed) : undefined),
});

const oneOf = <Field extends keyof ChosenSettings>(
  field: Field,
  names: readonly (ChosenSettings[Field] & string)[],
): SettingFlag => ({
  takes: `one of ${names.join(', ')}`,
  values: names,
  read(typed) {
    const name = names.find((each) => each === typed.toLowerCase());
    return name && { [field]: name };
  },
});

const limit = (name: LimitName): SettingFlag => ({
  takes: `a whole number from ${LIMITS[name].min} to ${thousands(LIMITS[name].max)}`,
  read(typed) {
    const value = readQuantity(typed, LIMITS[name], unitsOf(name));
    return value === undefined ? undefined : { limits: { [name]: value } };
  },
});

/** Every setting that can be typed, under the name that the CLI gives its flag. */
export const settingFlags = () =>
  new Map<string, SettingFlag>([
    ['model', model((name) => ({ model: name }))],
    ...ROLES.map(
      (role) =>
        [
          `${role}-model`,
          model((name) => ({ models: { [role]: name } })),
        ] as const,
    ),
    ['mode', oneOf('mode', MODES)],
    ['thinking-mode', oneOf('thinking_mode', THINKING_MODES)],
    ['on-unknown', oneOf('on_unknown', ON_UNKNOWN)],
    ['budget', oneOf('budget', BUDGET_NAMES)],
    ...LIMIT_NAMES.map(
      (name) => [name.replaceAll('_', '-'), limit(name)] as const,
    ),
  ]);
