import { MIB, type RunView } from '@inquest/contracts';
import {
  makeWorkspace,
  startCli,
  startStack,
  writeLog,
} from '@inquest/testing';
import assert from 'node:assert';
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { cpuSeconds, memoryMb } from './process';

const SAMPLE_EVERY_MS = 20;

/**
 * Figures for an `offline` run on a gzipped log, from the start of the command to its report.
 * PostgreSQL's own memory is not counted.
 */
export async function benchLogs(log_mib = 200) {
  const cwd = makeWorkspace({
    'pool.py': 'class PoolExhausted(Exception): ...',
  });
  const log = join(makeWorkspace(), 'app.log.gz');
  const rare_line = await writeLog(log, log_mib * MIB);
  const stack = await startStack();
  const env = { INQUEST_URL: stack.url, INQUEST_API_KEY: stack.api_key };
  const plan = async (...flags: string[]) => {
    const question = 'Why did checkout errors jump at 14:00?';
    const args = ['plan', question, '--model=offline', '--json', ...flags];
    const start = performance.now();
    const { child, done } = startCli(args, { cwd, env });
    let cli_mb = 0;
    const sampler = setInterval(() => {
      cli_mb = Math.max(cli_mb, memoryMb(child.pid, 'VmHWM'));
    }, SAMPLE_EVERY_MS);
    const { stdout, stderr, code } = await done;
    clearInterval(sampler);
    assert.equal(code, 0, stderr);
    const seconds = (performance.now() - start) / 1000;
    return { run: JSON.parse(stdout) as RunView, seconds, cli_mb };
  };
  try {
    const { pid } = stack.process('executor');
    const plain = await plan();
    const before_mb = memoryMb(pid, 'VmRSS');
    const before_cpu_seconds = cpuSeconds(pid);
    const { run, seconds, cli_mb } = await plan('--include', log);
    const cited = run.report?.claims[0]?.citations[0];
    assert.equal(cited?.start_line, rare_line);
    return {
      log_mib,
      gzipped_mib: statSync(log).size / MIB,
      rare_line,
      seconds,
      services_cpu_seconds: cpuSeconds(pid) - before_cpu_seconds,
      services_extra_mb: memoryMb(pid, 'VmHWM') - before_mb,
      cli_extra_mb: cli_mb - plain.cli_mb,
    };
  } finally {
    await stack.stop();
  }
}
