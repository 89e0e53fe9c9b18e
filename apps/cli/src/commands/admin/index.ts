import { Command } from 'commander';
import {
  defineCommand,
  examples,
  Flag,
  type CommonFlags,
} from '../../input/command';
import { ageInSeconds } from './age';
import type { ReplayFlags } from './dead-letters';
import type { PruneFlags } from './upkeep';

const deadLetters = () => import('./dead-letters');
const transfer = () => import('./transfer');
const upkeep = () => import('./upkeep');

const SUBCOMMANDS = [
  defineCommand('audit', {
    summary: "Check the event log against inquest's promises",
    examples: ['admin audit'],
  })
    .addHelpText('after', '\nExits 1 on a breach.')
    .action(async (flags: CommonFlags) => (await upkeep()).auditCommand(flags)),

  defineCommand('dead-letters', {
    summary: 'List messages whose handler kept failing',
    examples: ['admin dead-letters'],
  }).action(async (flags: CommonFlags) =>
    (await deadLetters()).listCommand(flags),
  ),

  defineCommand('replay', {
    summary: 'Try dead letters again',
    examples: ['admin replay 7c1e', 'admin replay --all'],
  })
    .argument('[id]', "a dead letter's id, or the start of one")
    .addOption(new Flag('--all', 'every dead letter'))
    .action(async (id: string | undefined, flags: ReplayFlags) =>
      (await deadLetters()).replayCommand(id, flags),
    ),

  defineCommand('rebuild', {
    summary: 'Derive the listings, notes and attempt queue from events',
    examples: ['admin rebuild'],
  }).action(async (flags: CommonFlags) =>
    (await upkeep()).rebuildCommand(flags),
  ),

  defineCommand('prune', {
    summary: 'Delete finished work that has lain idle',
    examples: ['admin prune --older-than 90d --dry-run'],
  })
    .addOption(
      new Flag(
        '--older-than <age>',
        'time since its last event, such as 12h or 90d',
      )
        .argParser(ageInSeconds)
        .makeOptionMandatory(),
    )
    .addOption(new Flag('--dry-run', 'only list what would be deleted'))
    .action(async (flags: PruneFlags) => (await upkeep()).pruneCommand(flags)),

  defineCommand('export', {
    summary: 'Write the whole store as JSON Lines',
    examples: [
      'admin export backup.jsonl',
      'admin export | gzip > backup.jsonl.gz',
    ],
  })
    .argument('[file]', 'where to write (default: standard output)')
    .action(async (file: string | undefined, flags: CommonFlags) =>
      (await transfer()).exportCommand(file, flags),
    ),

  defineCommand('import', {
    summary: 'Load an export, all or nothing',
    examples: ['admin import backup.jsonl'],
  })
    .argument('[file]', 'what to read (default: standard input)')
    .action(async (file: string | undefined, flags: CommonFlags) =>
      (await transfer()).importCommand(file, flags),
    ),
];

export const admin = new Command('admin')
  .summary('Audit, repair, prune, export and import the store')
  .description(
    'Audit, repair, prune, export and import the store. Each command takes --json.',
  )
  .addHelpText('after', examples('admin audit'));

for (const command of SUBCOMMANDS) admin.addCommand(command);
