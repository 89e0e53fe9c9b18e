import { SCRIPTS, serveModel } from '@inquest/testing';
import { Command, InvalidArgumentError } from 'commander';

const upTo = (most: number) => (text: string) => {
  if (/^\d+$/.test(text) && Number(text) <= most) return Number(text);
  throw new InvalidArgumentError(`Give a whole number from 0 to ${most}.`);
};

const program = new Command('scripted-model')
  .description(
    'An OpenAI-compatible server that plays every role. It prints its base URL, for INQUEST_COMPATIBLE_URL.',
  )
  .option('--port <n>', '0 picks a free one', upTo(65_535), 0)
  .option('--latency-ms <n>', 'a wait before each reply', upTo(3_600_000), 0)
  .addHelpText(
    'after',
    `
The model's name picks the script:
  ${Object.keys(SCRIPTS).join(', ')}

Example:
  npm run -s scripted-model -- --port 8099`,
  )
  .parse();

const { port, latencyMs } = program.opts<{ port: number; latencyMs: number }>();
const { url } = await serveModel({ port, latency_ms: latencyMs });
console.log(url);
