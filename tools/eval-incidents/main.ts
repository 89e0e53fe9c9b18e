import { Command } from 'commander';
import { evaluate, type Outcome } from './evaluate';
import { readIncidents } from './incidents';
import { details, table } from './table';

const command = new Command('eval:incidents')
  .description(
    'Count how often compare names the faulty service, beside the service with the most errors.',
  )
  .argument(
    '<incidents>',
    'JSON Lines: id, onset, files, gold_service, fault_type',
  )
  .option('--verbose', "print each incident's suspects")
  .showHelpAfterError()
  .action(async (file: string, { verbose }: { verbose?: boolean }) => {
    const outcomes: Outcome[] = [];
    for (const incident of await readIncidents(file)) {
      const outcome = await evaluate(incident);
      if (verbose) console.error(details(outcome));
      outcomes.push(outcome);
    }
    console.log(table(outcomes));
  });

await command.parseAsync().catch((error: Error) => {
  console.error(error.message);
  process.exitCode = 1;
});
