import { Refused, SERVICES } from '@inquest/contracts';
import { host } from './hosting';

const asked = process.argv.slice(2);
const names = SERVICES.filter(
  (name) => asked.length === 0 || asked.includes(name),
);

try {
  if (names.length < asked.length)
    throw new Error(`The services are ${SERVICES.join(', ')}.`);
  await host(names, process.env);
} catch (error) {
  console.error(error instanceof Refused ? error.message : error);
  process.exit(1);
}
