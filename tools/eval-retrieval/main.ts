import { Command } from 'commander';
import { evaluate } from './evaluate';
import { readQuestions } from './questions';
import { table } from './table';

const command = new Command('eval:retrieval')
  .description(
    'Compare the files that search ranks first with whole-file BM25.',
  )
  .argument(
    '<questions>',
    'JSON Lines: source, id, commit, question, gold_files',
  )
  .argument('<trees>', 'a folder with one tree for each commit, named after it')
  .showHelpAfterError()
  .action(async (questions: string, trees: string) => {
    console.log(table(await evaluate(await readQuestions(questions), trees)));
    console.log('\nPercent of questions; whole-file BM25 in brackets.');
  });

await command.parseAsync().catch((error: Error) => {
  console.error(error.message);
  process.exitCode = 1;
});
