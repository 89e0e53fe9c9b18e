import {
  addWorkspacesFlags,
  defineCommand,
  Flag,
  formatFlag,
} from '../../input/command';
import {
  CONTROLS,
  detachFlag,
  sessionFlag,
  START_FLAGS,
  strictFlag,
  type PlanFlags,
} from './flags';
import { isSetting } from './settings';

export const plan = defineCommand('plan', {
  summary: 'Answer a question or draw up a plan, citing the files',
  examples: [
    'plan "Why do checkouts time out?" --model ollama:llama3:8b',
    'plan --file problem.md --workspace ~/shop --budget large',
    'plan --continue run-3f2a --budget large',
    'plan "Why did errors jump?" --include app.log.gz --since v2.3.0',
    'plan "Who reads this field?" -w ~/shop -w ~/billing',
    'plan --resume --choice finish',
    'plan --resume --max-tokens 300k',
    'plan --configure --model ollama:llama3:8b',
  ],
})
  .argument('[problem...]', 'what to find out; or use --file or a pipe')
  .addOption(formatFlag())
  .addOption(sessionFlag())
  .addOption(detachFlag())
  .addOption(strictFlag())
  .addHelpText(
    'after',
    `
Exit codes: 0 a report was delivered, 1 failed, 2 wrong usage,
3 the run is paused or cancelled, 130 interrupted (the run goes on).`,
  )
  .action(async (words: string[], flags: PlanFlags) => {
    const { planCommand } = await import('./action');
    await planCommand(words, flags);
  });

addWorkspacesFlags(plan);

const controls = Object.keys(CONTROLS);
const all_but_resume = controls.filter((name) => name !== 'resume');

for (const [heading, flags] of Object.entries(START_FLAGS)) {
  for (const flag of flags) {
    const rivals = isSetting(flag)
      ? all_but_resume
      : [...controls, 'run', 'configure'];
    plan.addOption(flag.helpGroup(heading).conflicts(rivals));
  }
}

plan.optionsGroup('An earlier run (default: your latest in the workspace):');
for (const [name, description] of Object.entries(CONTROLS)) {
  const others = controls.filter((other) => other !== name);
  plan.addOption(new Flag(`--${name}`, description).conflicts(others));
}
plan
  .addOption(
    new Flag('--choice <name>', 'with --resume: the answer to a pause')
      .conflicts(all_but_resume)
      .implies({ resume: true }),
  )
  .addOption(new Flag('--run <id>', 'which run').conflicts('session'));

plan
  .optionsGroup("The workspace's settings:")
  .addOption(
    new Flag(
      '--configure',
      'save the mode, models and limits given; with none, show or edit them',
    ).conflicts([...controls, 'run', 'session', 'detach']),
  )
  .addOption(
    new Flag('--reset', 'with --configure: start from the defaults')
      .conflicts(controls)
      .implies({ configure: true }),
  );
