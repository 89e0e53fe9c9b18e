#!/usr/bin/env node
import { showSourceLinesOnCrash } from '@inquest/stack-traces';
import { EXIT, printFailureAsJson, reportFailure } from './exit';
import { program } from './program';

showSourceLinesOnCrash();

// A reader such as `head` may leave before the output ends.
process.stdout.on('error', (error: NodeJS.ErrnoException) =>
  process.exit(error.code === 'EPIPE' ? EXIT.ok : reportFailure(error)),
);

try {
  await program.parseAsync();
} catch (error) {
  const code = reportFailure(error);
  if (code === EXIT.failed || code === EXIT.usage)
    printFailureAsJson(error, process.argv.slice(2));
  process.exitCode = code;
}
