import {
  BUDGET_NAMES,
  LIMIT_NAMES,
  LIMITS,
  readQuantity,
  ROLES,
  THINKING_MODES,
  unitsOf,
  type ChosenSettings,
  type Limits,
  type Role,
} from '@inquest/contracts';
import { Command, InvalidArgumentError, Option } from 'commander';

export interface Flags
  extends
    Pick<ChosenSettings, 'model' | 'thinking_mode' | 'budget'>,
    Partial<Limits & Record<`${Role}_model`, string>> {
  problems?: string;
  workspace?: string;
  out?: string;
  repeats: number;
  check?: boolean;
}

/** `--max-tokens` gives `max_tokens`. */
class Flag extends Option {
  override attributeName = () => this.name().replaceAll('-', '_');
}

const quantity =
  (range: { min: number; max: number }, units?: Map<string, number>) =>
  (text: string) => {
    const value = readQuantity(text, range, units);
    if (value !== undefined) return value;
    throw new InvalidArgumentError(
      `Give a whole number from ${range.min} to ${range.max}.`,
    );
  };

const FLAGS = [
  new Flag(
    '--problems <file>',
    "YAML (default: the four about inquest's own code)",
  ),
  new Flag(
    '--workspace <dir>',
    'the git checkout that --problems is about (default: this folder)',
  ),
  new Flag('--out <dir>', 'a new folder (default: eval-results/TIME)'),
  new Flag('--repeats <n>', 'how often to run each problem in each arm')
    .argParser(quantity({ min: 1, max: 100 }))
    .default(1),
  new Flag(
    '--check',
    'check the problems and their gold files, and run nothing',
  ),
  new Flag('-m, --model <id>', 'CONNECTION:MODEL, for every role'),
  ...ROLES.map((role) => new Flag(`--${role}-model <id>`, `for the ${role}`)),
  new Flag('--thinking-mode <name>', 'how hard to think').choices(
    THINKING_MODES,
  ),
  new Flag('--budget <name>', 'of each run; the flags below adjust it').choices(
    BUDGET_NAMES,
  ),
  ...LIMIT_NAMES.map((name) =>
    new Flag(
      `--${name.replaceAll('_', '-')} <n>`,
      `the most ${LIMITS[name].of}`,
    ).argParser(quantity(LIMITS[name], unitsOf(name))),
  ),
];

export function readFlags(): Flags {
  const command = new Command('eval')
    .description(
      'Run each problem in standard mode, in quality mode, as a plain agent and with no tools.',
    )
    .showHelpAfterError('See `npm run eval -- --help`.');
  for (const flag of FLAGS) command.addOption(flag);
  const flags = command.parse().opts<Flags>();
  if (!flags.model && !flags.check)
    command.error(
      'Name the model to pay for with --model. `inquest models` lists them.',
    );
  return flags;
}

export const settingsOf = (flags: Flags): ChosenSettings => ({
  model: flags.model,
  models: Object.fromEntries(
    ROLES.map((role) => [role, flags[`${role}_model`]]),
  ),
  thinking_mode: flags.thinking_mode,
  budget: flags.budget,
  limits: Object.fromEntries(LIMIT_NAMES.map((name) => [name, flags[name]])),
});
