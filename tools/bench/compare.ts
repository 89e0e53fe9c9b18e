import { MIB } from '@inquest/contracts';
import { makeWorkspace, runCli, startStack, writeLog } from '@inquest/testing';
import assert from 'node:assert';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { childrenCpuSeconds, cpuSeconds, memoryMb } from './process';

const SAMPLE_EVERY_MS = 50;

function childrenOf(pid: number | undefined): number[] {
  const list = readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8');
  return list.split(' ').filter(Boolean).map(Number);
}

/**
 * `compare` on a gzipped log and on one a tenth of its size, from the start of the command to its result.
 * Memory is the peak of the services and their SQL workers together. Neither it nor the CPU time has PostgreSQL's.
 */
export async function benchCompare(log_mib = 200) {
  const stack = await startStack();
  const env = { INQUEST_URL: stack.url, INQUEST_API_KEY: stack.api_key };
  const { pid } = stack.process('executor');
  const cpuSoFar = () => ({
    cli: childrenCpuSeconds(process.pid),
    services: cpuSeconds(pid),
    workers: childrenCpuSeconds(pid),
  });
  const compare = async (mib: number) => {
    const cwd = makeWorkspace();
    await writeLog(join(cwd, 'app.log.gz'), mib * MIB);
    let peak_mb = 0;
    const sampler = setInterval(() => {
      const sizes = [pid, ...childrenOf(pid)].map((each) =>
        memoryMb(each, 'VmRSS'),
      );
      peak_mb = Math.max(
        peak_mb,
        sizes.reduce((total, size) => total + size),
      );
    }, SAMPLE_EVERY_MS);
    const before = cpuSoFar();
    const start = performance.now();
    const { code, stderr } = await runCli(
      ['compare', '--onset=14:00', '--include=app.log.gz'],
      { cwd, env },
    );
    clearInterval(sampler);
    assert.equal(code, 0, stderr);
    const seconds = (performance.now() - start) / 1000;
    const after = cpuSoFar();
    const cli = after.cli - before.cli;
    const services = after.services - before.services;
    const workers = after.workers - before.workers;
    const cpu_seconds = {
      all: cli + services + workers,
      cli,
      services,
      workers,
    };
    return { seconds, peak_mb, cpu_seconds };
  };
  try {
    const small = await compare(log_mib / 10);
    const large = await compare(log_mib);
    return {
      log_mib,
      ...large,
      times_the_small: large.seconds / small.seconds,
      cpu_times_the_small: large.cpu_seconds.all / small.cpu_seconds.all,
    };
  } finally {
    await stack.stop();
  }
}
