import { Daemon, readText } from '@inquest/local-stack';
import { join } from 'node:path';
import { builtProgram } from './checkout';
import { cleanEnvironment } from './environment';
import { makeFolder, scratchRoster } from './scratch/scratch';

export interface ScriptedModel {
  /** Ends in `/v1`: the value for `INQUEST_COMPATIBLE_URL`. */
  url: string;
  stop(): Promise<void>;
}

export async function startScriptedModel({
  latency_ms = 0,
} = {}): Promise<ScriptedModel> {
  const log = join(makeFolder('logs'), 'scripted-model.log');
  const printedUrl = () =>
    /^http:\S+\/v1$/m.exec(readText(log) ?? '')?.[0] ?? '';
  const model = new Daemon(
    {
      name: 'scripted-model',
      command: process.execPath,
      args: [
        builtProgram('scripted-model'),
        '--port',
        '0',
        '--latency-ms',
        `${latency_ms}`,
      ],
      env: cleanEnvironment(),
      log,
      shutdown: { stage: 1, signal: 'SIGKILL', patience_ms: 0 },
      isReady: () => printedUrl() !== '',
    },
    scratchRoster(),
  );
  await model.start();
  return {
    url: printedUrl(),
    async stop() {
      await model.stop();
    },
  };
}
