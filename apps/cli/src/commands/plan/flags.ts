import {
  BUDGET_NAMES,
  LIMIT_NAMES,
  LIMITS,
  MODES,
  ON_UNKNOWN,
  ROLES,
  THINKING_MODES,
  unitsOf,
  type LimitName,
  type Role,
} from '@inquest/contracts';
import { thousands } from '@inquest/text';
import type { Command } from 'commander';
import {
  Flag,
  type ReportFlags,
  type WorkspacesFlags,
} from '../../input/command';
import { dateOrderFlag, onsetFlag, timezoneFlag } from '../../input/data-flags';
import { liveFlag } from '../../input/live-flag';
import { wholeNumber } from '../../input/quantity';
import type { SettingFlags } from './settings';

export const CONTROLS = {
  status: 'show where it stands',
  pause: 'stop starting jobs',
  resume: 'go on after a pause, or return to its progress',
  cancel: 'end it, and print what it has found',
};
export type Control = keyof typeof CONTROLS;

export interface PlanFlags
  extends
    ReportFlags,
    WorkspacesFlags,
    SettingFlags,
    Partial<Record<Control, boolean>> {
  file?: string;
  mask?: boolean;
  continue?: string;
  ref?: string;
  include?: string[];
  run?: string;
  choice?: string;
  configure?: boolean;
  reset?: boolean;
  detach?: boolean;
  strict?: boolean;
}

export const detachFlag = () =>
  new Flag('--detach', "print the run's id instead of waiting");

export const noMaskFlag = () =>
  new Flag(
    '--no-mask',
    'store and send secret-looking values in the text as they are',
  );

export const sessionFlag = () =>
  new Flag('--session <name>', 'a conversation (default: a new one)');

export const strictFlag = () =>
  new Flag('--strict', 'exit 3 unless the run ends answered');

/** The flags that a new run takes, by their heading in the help. */
export const START_FLAGS = {
  'A new run:': [
    new Flag('-f, --file <path>', 'read the problem from a file'),
    new Flag(
      '--continue <run>',
      'start from what an ended run had accepted; a problem adds to its own',
    ),
    new Flag(
      '--mode <name>',
      'quality (experimental) has two drafts of each answer compared',
    ).oneOf(MODES),
    new Flag(
      '--on-unknown <action>',
      'what to do when a crash hides whether a request was served',
    ).oneOf(ON_UNKNOWN),
    new Flag(
      '--postmortem',
      'answer with a timeline, the impact, the cause and actions',
    ),
    new Flag('--no-memory', 'recall no notes, and take none'),
    noMaskFlag(),
    new Flag('--capture', 'keep the exact bodies of model requests'),
    new Flag(
      '--deliver-to <url>',
      'also post the report to this webhook (repeatable)',
    ).argParser((url, earlier: object[] = []) => [
      ...earlier,
      { type: 'webhook', url },
    ]),
  ],
  'More evidence:': [
    new Flag(
      '--include <path>',
      'a log or other text, plain or gzipped: a file, a folder, or - for a pipe; may be repeated',
    ).argParser((path, earlier: string[] = []) => [...earlier, path]),
    new Flag(
      '--since <ref>',
      'the commits and their diffs since a ref, a date or "2 days ago", or those of A..B',
    ),
    liveFlag('a live source, such as Prometheus, or none; may be repeated'),
    onsetFlag(),
    timezoneFlag(),
    dateOrderFlag(),
    new Flag(
      '--ref <ref>',
      'the branch, tag or commit to read; a folder is left as it is',
    ),
  ],
  'Models (`inquest models` lists them):': [
    new Flag('-m, --model <id>', 'CONNECTION:MODEL, for every role'),
    ...ROLES.map(modelFlag),
    new Flag('--thinking-mode <name>', 'how hard to think').oneOf(
      THINKING_MODES,
    ),
  ],
  'Limits (as 120000, 120,000 or 120k; time also as 10m):': [
    new Flag('--budget <name>', 'a preset that the flags below adjust').oneOf(
      BUDGET_NAMES,
    ),
    ...LIMIT_NAMES.map(limitFlag),
  ],
};

function modelFlag(role: Role): Flag {
  const use =
    role === 'alternative'
      ? "quality mode's second draft (default: the solver's)"
      : `the ${role}`;
  return new Flag(`--${role}-model <id>`, `for ${use}`);
}

function limitFlag(name: LimitName): Flag {
  const limit = LIMITS[name];
  return new Flag(
    `--${name.replaceAll('_', '-')} <n>`,
    `the most ${limit.of} (default: ${thousands(limit.default)})`,
  ).argParser(wholeNumber(limit, unitsOf(name)));
}

/** For another command that starts a run. */
export function addStartFlags(command: Command, left_out: string[]): void {
  for (const [heading, flags] of Object.entries(START_FLAGS))
    for (const flag of flags)
      if (!left_out.includes(flag.name()))
        command.addOption(flag.helpGroup(heading));
}
