#!/usr/bin/env node
import { EXIT, reportFailure } from './exit';
import { program } from './program';

// A reader such as `head` may leave before the output ends.
process.stdout.on('error', (error: NodeJS.ErrnoException) =>
  process.exit(error.code === 'EPIPE' ? EXIT.ok : reportFailure(error)),
);

try {
  await program.parseAsync();
} catch (error) {
  process.exitCode = reportFailure(error);
}
