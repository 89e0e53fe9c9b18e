import {
  CONFIDENCE_MEANINGS,
  flagOf,
  STEP_FLAGS,
  type StepFlag,
  type StepFlagName,
} from '@inquest/contracts';
import { Command } from 'commander';
import { defineCommand, Flag } from '../../input/command';
import type { ThinkdeepFlags } from './action';

/** Keeps every value as typed. The rules read them, in the same way for every front end. */
class StepOption extends Flag {
  constructor(
    private readonly field: string,
    spelling: string,
    { value, help }: StepFlag,
  ) {
    // Some documented command lines follow a switch with `true`.
    const switched = help ? ' [true|false]' : '';
    super(spelling + (value ? ` <${value}>` : switched), help);
    // `--no-mask` is a field of its own, and not the opposite of `--mask`.
    this.negate = false;
    if (value)
      this.argParser((text, earlier: string[] = []) => [...earlier, text]);
  }

  override attributeName(): string {
    return this.field;
  }
}

const levels = Object.entries(CONFIDENCE_MEANINGS).map(
  ([level, meaning]) => `  ${level.padEnd(16)}${meaning}`,
);

export const thinkdeep = defineCommand('thinkdeep', {
  summary: 'Record one step of an investigation, and have a model analyse it',
  examples: [
    'thinkdeep --step "Why do logins fail?" --findings "5% get a 401" --next-step-required',
    'thinkdeep -c thinkdeep-7c21 --step "Read the token check" --findings "It is not awaited" \\\n      --hypothesis "A race in validation" --confidence high --files-checked src/auth.ts',
  ],
})
  .argument('[question...]', 'short for a --step with no findings yet')
  .addHelpText('after', `\nConfidence levels:\n${levels.join('\n')}`)
  .action(async (words: string[], flags: ThinkdeepFlags) => {
    const { thinkdeepCommand } = await import('./action');
    for (const [field, { value }] of Object.entries<StepFlag>(STEP_FLAGS)) {
      // A switch takes only `true` or `false`. A sentence after it is the question.
      const given = flags[field as StepFlagName];
      if (value || typeof given !== 'string' || !given.includes(' ')) continue;
      words.push(given);
      flags[field as StepFlagName] = true;
    }
    await thinkdeepCommand(words, flags);
  });

thinkdeep
  .addOption(
    new Flag('--format <name>', 'how to print it (default: json)').oneOf([
      'json',
      'text',
    ]),
  )
  .addOption(new Flag('-o, --output <path>', 'also write the JSON there'))
  .addOption(new Flag('--input <path>', 'the step as JSON; - is stdin'))
  .addOption(
    new Flag('--idempotency-key <key>', 'a repeat with it adds nothing'),
  )
  .addOption(
    new Flag('-v, --verbose', 'provider details and timing, on stderr'),
  )
  .optionsGroup('The step:');

for (const [field, flag] of Object.entries<StepFlag>(STEP_FLAGS)) {
  const { aliases = [], help, value } = flag;
  const also = aliases.length > 0 ? `; also ${aliases.join(', ')}` : '';
  const listed = new StepOption(field, flagOf(field), {
    value,
    help: help && help + also,
  });
  thinkdeep.addOption(listed.hideHelp(!help));
  for (const alias of aliases)
    thinkdeep.addOption(new StepOption(field, alias, flag).hideHelp());
}

/** What `model-chorus` calls `show`, which always has the steps and the files. */
export const thinkdeepStatus = new Command('thinkdeep-status')
  .argument('<id>')
  .option('--steps')
  .option('--files')
  .option('-v, --verbose')
  .action(async (id: string) => {
    const { showCommand } = await import('../show/action');
    await showCommand(id, {});
  });
