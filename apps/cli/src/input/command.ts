import { Command, InvalidArgumentError, Option } from 'commander';

/** A flag whose value is named as on the wire: `--max-tokens` gives `max_tokens`. */
export class Flag extends Option {
  override attributeName(): string {
    return this.name().replace(/^no-/, '').replaceAll('-', '_');
  }

  /** Like `choices`, but in any letter case. */
  oneOf(names: readonly string[]): this {
    return this.choices(names).argParser((text) => {
      const name = text.trim().toLowerCase();
      if (names.includes(name)) return name;
      throw new InvalidArgumentError(`Choose from ${names.join(', ')}.`);
    });
  }
}

export interface CommonFlags {
  json?: boolean;
}

export const examples = (...lines: string[]): string =>
  [
    lines.length > 1 ? '\nExamples:' : '\nExample:',
    ...lines.map((line) => `  inquest ${line}`),
  ].join('\n');

/** What every command has: a summary, an example and `--json`. */
export function defineCommand(
  name: string,
  help: { summary: string; examples: string[] },
): Command {
  return new Command(name)
    .summary(help.summary)
    .description(`${help.summary}.`)
    .addOption(new Flag('--json', 'print the result as JSON'))
    .addHelpText('after', examples(...help.examples));
}

export const workspaceFlag = () =>
  new Flag(
    '-w, --workspace <dir>',
    'the folder to read (default: this one)',
  ).argParser((typed, earlier?: string) => {
    if (earlier === undefined) return typed;
    throw new InvalidArgumentError('This command reads one workspace.');
  });

/** A folder or a git URL, as the flags name it. */
export interface NamedWorkspace {
  workspace?: string;
  git_url?: string;
}

export interface WorkspacesFlags extends NamedWorkspace {
  /** Every `-w` and `--git-url`, in the order typed. */
  workspaces?: NamedWorkspace[];
}

/** `-w` and `--git-url`, which may be repeated and mixed. */
export function addWorkspacesFlags(command: Command): Command {
  const collecting = (flag: Flag) =>
    flag.argParser((typed, earlier?: string) => {
      const { workspaces = [] } = command.opts<WorkspacesFlags>();
      const named = { [flag.attributeName()]: typed };
      command.setOptionValue('workspaces', [...workspaces, named]);
      return earlier ?? typed;
    });
  const flags = [
    new Flag(
      '-w, --workspace <dir>',
      'the folder to read (default: this one); may be repeated',
    ),
    new Flag('--git-url <url>', 'a repository to read; may be repeated'),
  ];
  for (const flag of flags) command.addOption(collecting(flag));
  return command;
}

const FORMATS = ['text', 'markdown'] as const;

export interface ReportFlags extends CommonFlags {
  format?: (typeof FORMATS)[number];
}

export const formatFlag = () =>
  new Flag('--format <name>', 'how to print the report')
    .oneOf(FORMATS)
    .conflicts('json');
