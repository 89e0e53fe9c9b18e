import { cleanEnvironment } from '@inquest/testing';
import { afterAll } from '@jest/globals';
import { spawn } from 'node:child_process';
import { locate } from './programs';

/** Gives a function that starts a server, which ends with the test file. */
export function serversOfThisFile() {
  const started = [];
  afterAll(() => started.forEach((server) => server.kill('SIGKILL')));
  return (program, flags) => {
    const args = Object.entries(flags).map(([name, it]) => `--${name}=${it}`);
    const options = { stdio: 'ignore', env: cleanEnvironment() };
    started.push(spawn(locate(program), args, options));
  };
}
