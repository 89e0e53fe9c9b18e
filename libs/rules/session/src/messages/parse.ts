import type { ChosenSettings } from '@inquest/contracts';
import { abridge, codeSpan } from '@inquest/text';
import { settingFlags } from './setting-flags';
import { parseStep, type StepCommand } from './thinkdeep';
import { afterFlags, takeFlag, takeWord } from './words';

const CONTROLS = [
  'status',
  'cancel',
  'resume',
  'configure',
  'help',
  'ask',
  'postmortem',
] as const;
const COMMAND = /^\/(deep[-_]?planning|thinkdeep)(?=[\s–—]|$)/i;

export interface PlanCommand {
  kind: 'plan';
  control?: (typeof CONTROLS)[number];
  choice?: string;
  settings: ChosenSettings;
  problem: string;
  /** What is wrong with it, as Markdown that lists what would be right. */
  fault?: string;
}

export type Utterance =
  { kind: 'remark'; text: string } | PlanCommand | StepCommand;

/** What a message says, on whichever platform it was typed. */
export function parseMessage(typed: string): Utterance {
  const text = typed.replace(/\r\n?/g, '\n').trim();
  const [command, name] = COMMAND.exec(text) ?? [];
  if (!command) return { kind: 'remark', text };
  const rest = text.slice(command.length).trim();
  if (name?.toLowerCase() === 'thinkdeep') return parseStep(rest);
  // Nobody means the one word "help" as a problem.
  return parsePlan(controlNamed(rest.toLowerCase()) ? `--${rest}` : rest);
}

const controlNamed = (name: string) => CONTROLS.find((each) => each === name);

/** Flags come first. From the first word that is none, the text is the problem, untouched. */
function parsePlan(typed: string): PlanCommand {
  const flags = settingFlags();
  const names = [...CONTROLS, 'choice', ...flags.keys()];
  const command: PlanCommand = { kind: 'plan', settings: {}, problem: typed };
  for (let flag = takeFlag(typed); flag; flag = takeFlag(command.problem)) {
    const { word: name, rest } = flag;
    if (!names.includes(name)) {
      if (flag.is_short && rest) break;
      // Nothing tells where an unknown flag's value ends, or that it is no part of the problem.
      const problem = rest && !command.control ? command.problem : '';
      return { ...command, problem, fault: unknownFlag(name, names) };
    }
    const control = controlNamed(name);
    if (control) {
      command.problem = rest;
      choose(command, control);
      continue;
    }
    const value = takeFlag(rest) ? { word: '', rest } : takeWord(rest);
    command.problem = value.rest;
    const setting = flags.get(name);
    if (!setting) {
      command.choice = value.word || undefined;
      choose(command, 'resume');
      continue;
    }
    const chosen = setting.read(value.word);
    if (chosen) command.settings = merged(command.settings, chosen);
    else command.fault ??= `\`--${name}\` takes ${setting.takes}.`;
    // A capital suggests that the value was left out, and that this is the problem's first word.
    if (!chosen && /^\p{Lu}/u.test(value.word)) command.problem = rest;
  }
  return checked({ ...command, problem: afterFlags(command.problem) }, typed);
}

function choose(command: PlanCommand, control: PlanCommand['control']): void {
  if (command.control && command.control !== control)
    command.fault ??= `Send either \`--${command.control}\` or \`--${control}\`.`;
  command.control = control;
}

/** Flags add up, in whatever order they come. */
const merged = (
  before: ChosenSettings,
  next: ChosenSettings,
): ChosenSettings => ({
  ...before,
  ...next,
  ...(next.models && { models: { ...before.models, ...next.models } }),
  ...(next.limits && { limits: { ...before.limits, ...next.limits } }),
});

function checked(command: PlanCommand, typed: string): PlanCommand {
  const { control, choice, problem } = command;
  if (!control || !problem || control === 'ask' || control === 'postmortem')
    return command;
  if (control === 'resume' && !choice && /^[\w-]+$/.test(problem))
    return { ...command, choice: problem, problem: '' };
  const fault = `\`--${control}\` takes no text. Put \`--\` before a problem that starts like a flag.`;
  return { ...command, problem: typed, fault };
}

const unknownFlag = (name: string, names: string[]) =>
  `There is no flag ${codeSpan(`--${abridge(name, 60)}`)}. The flags are ` +
  `${names.map((each) => `\`--${each}\``).join(', ')}. ` +
  'Put `--` before a problem that starts like a flag.';
