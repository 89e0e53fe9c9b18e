import type { Command, Option } from 'commander';
import { program } from '../../apps/cli/src/program';
import { code, list, page } from './markdown';

/** Every command has these, so the introduction names them once. */
const COMMON_FLAGS = ['--json', '--help'];

export function commandsPage(): string {
  const described = new Set<string>();
  return page('Commands', [
    'Every command takes `--json`, and `--help` adds examples. The start of an id is enough, such as `run-3f9a`.',
    list([
      'Exit 0: it worked.',
      'Exit 1: something failed.',
      'Exit 2: wrong usage or bad input.',
      'Exit 3: the run is paused or cancelled, or a citation is stale.',
      'Exit 130: you interrupted it. The run goes on.',
    ]),
    ...commandsUnder(program).flatMap((command) => section(command, described)),
  ]);
}

const commandsUnder = (parent: Command): Command[] =>
  parent
    .createHelp()
    .visibleCommands(parent)
    .filter((command) => command.name() !== 'help')
    .flatMap((command) =>
      command.commands.length > 0 ? commandsUnder(command) : [command],
    );

const nameOf = (command: Command): string =>
  command.parent?.parent
    ? `${nameOf(command.parent)} ${command.name()}`
    : command.name();

/** A flag is described under the first command that has it, and only named after that. */
function section(command: Command, described: Set<string>): string[] {
  const help = command.createHelp();
  const lineOf = (option: Option) =>
    `${code(option.flags)}: ${help.optionDescription(option)}`;
  const options = help
    .visibleOptions(command)
    .filter(({ long = '' }) => !COMMON_FLAGS.includes(long));
  const repeated = options.filter((option) => described.has(lineOf(option)));
  const own = options.filter((option) => !repeated.includes(option));
  for (const option of own) described.add(lineOf(option));

  const usage = command.registeredArguments.map((argument) => {
    const name = argument.argChoices?.join('|') ?? argument.name();
    return code(argument.required ? `<${name}>` : `[${name}]`);
  });
  const names = repeated.map(({ long, flags }) => code(long ?? flags));
  return [
    `## ${nameOf(command)}`,
    [
      command.description(),
      ...(usage.length ? ['Takes', `${usage.join(' ')}.`] : []),
    ].join(' '),
    ...[...new Set(own.map(headingOf))].flatMap((heading) => [
      heading,
      list(own.filter((each) => headingOf(each) === heading).map(lineOf)),
    ]),
    names.length > 0 ? `As above: ${names.join(', ')}.` : '',
  ];
}

const headingOf = (option: Option) => option.helpGroupHeading ?? '';
