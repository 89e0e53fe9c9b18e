import { SERVICES, type ServiceName } from '@inquest/contracts';
import { Argument } from 'commander';
import { defineCommand } from '../input/command';

interface Hosting {
  host: (services: ServiceName[], env: NodeJS.ProcessEnv) => Promise<unknown>;
}

export const serve = defineCommand('serve', {
  summary: 'Run one service in the foreground, for deployments',
  examples: ['serve gateway'],
})
  .addArgument(new Argument('<service>', 'which one').choices(SERVICES))
  .addHelpText(
    'after',
    '\nNeeds INQUEST_DATABASE_URL and INQUEST_NATS_URL. Its log is always JSON.',
  )
  .action(async (service: ServiceName) => {
    // A program of its own in dist/, so that no other command loads the services.
    const hosting = new URL('./hosting.js', import.meta.url);
    const { host } = (await import(hosting.href)) as Hosting;
    await host([service], process.env);
  });
