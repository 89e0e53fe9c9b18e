import { Command } from 'commander';
// eslint-disable-next-line @nx/enforce-module-boundaries -- the build inlines it
import manifest from '../../../package.json' with { type: 'json' };
import { admin } from './commands/admin';
import { ask } from './commands/ask';
import { capture } from './commands/capture';
import { challenge } from './commands/challenge';
import { compare } from './commands/compare';
import { remove } from './commands/delete';
import { deliveries } from './commands/deliveries';
import { doctor } from './commands/doctor';
import { events } from './commands/events';
import { fork } from './commands/fork';
import { keys } from './commands/keys';
import { list } from './commands/list';
import { mcp } from './commands/mcp';
import { memory } from './commands/memory';
import { models } from './commands/models';
import { open } from './commands/open';
import { plan } from './commands/plan';
import { query } from './commands/query';
import { search } from './commands/search';
import { serve } from './commands/serve';
import { show } from './commands/show';
import { down, up } from './commands/stack';
import { steer } from './commands/steer';
import { thinkdeep, thinkdeepStatus } from './commands/thinkdeep';
import { verify } from './commands/verify';
import { examples } from './input/command';
import { clean } from './terminal/clean';

/** A command's module holds only its flags and help. It imports its work when it is run. */
const COMMANDS = {
  'Investigate:': [
    plan,
    ask,
    steer,
    thinkdeep,
    fork,
    challenge,
    search,
    query,
    compare,
  ],
  'Look back:': [list, show, open, events, verify, memory, capture, deliveries],
  'Look after:': [remove, admin],
  'Set up:': [models, keys, up, down, doctor, mcp, serve],
};

export const program = new Command('inquest')
  .description('Investigations of a codebase whose every citation is checked.')
  .version(manifest.version)
  .enablePositionalOptions()
  .addHelpText('after', examples('plan "Why do checkouts time out?"'))
  .configureHelp({ subcommandTerm: (command) => command.name() })
  .configureOutput({ outputError: (text, write) => write(clean(text)) })
  .exitOverride();

/** Gives a command, and those under it, their parent's output and exit settings. */
function adopt(parent: Command, command: Command, path: string): void {
  const name = `${path} ${command.name()}`;
  command
    .copyInheritedSettings(parent)
    .showHelpAfterError(`See \`${name} --help\`.`);
  for (const under of command.commands) adopt(command, under, name);
}

for (const [heading, commands] of Object.entries(COMMANDS)) {
  for (const command of commands) {
    adopt(program, command, 'inquest');
    program.addCommand(command.helpGroup(heading));
  }
}
program.addCommand(thinkdeepStatus.copyInheritedSettings(program), {
  hidden: true,
});
program.commandsGroup('Set up:').helpCommand(true);
