import { Refused, SERVICES } from '@inquest/contracts';
import { showSourceLinesOnCrash, withSourceLines } from '@inquest/stack-traces';
import { inspect } from 'node:util';
import { host } from './hosting';

showSourceLinesOnCrash();

const asked = process.argv.slice(2);
const names = SERVICES.filter(
  (name) => asked.length === 0 || asked.includes(name),
);

try {
  if (names.length < asked.length)
    throw new Error(`The services are ${SERVICES.join(', ')}.`);
  await host(names, process.env);
} catch (error) {
  console.error(
    error instanceof Refused ? error.message : withSourceLines(inspect(error)),
  );
  process.exit(1);
}
