import { InquestClient } from '@inquest/client';
import {
  eventually,
  makeHome,
  makeWorkspace,
  mountSmallDisk,
  runCli,
  serveModel,
} from '@inquest/testing';
import { expect, it } from '@jest/globals';
import { setTimeout as sleep } from 'node:timers/promises';
import { gate, SHOP } from './support/scripted-stack';

const asRoot =
  process.platform === 'linux' && process.getuid() === 0 ? it : it.skip;

asRoot(
  'takes the local stack through a full disk, and pays for nothing twice',
  async () => {
    const disk = mountSmallDisk(400, await makeHome());
    const reply = gate();
    let requests = 0;
    const model = await serveModel({
      intercept: () => (requests++, reply.opened),
    });
    const env = {
      INQUEST_HOME: disk.folder,
      INQUEST_COMPATIBLE_URL: model.url,
      INQUEST_LEASE_SECONDS: '3',
      INQUEST_LOG_LEVEL: 'debug',
      INQUEST_MIN_FREE_MIB: '100',
    };
    const inquest = (...args) => runCli([...args, '--json'], { env });
    const plan = (model) =>
      inquest(
        'plan',
        'Why does checkout time out?',
        '--workspace',
        makeWorkspace(SHOP),
        '--model',
        model,
        '--no-memory',
        '--detach',
      );
    try {
      const { processes, ...access } = JSON.parse((await inquest('up')).stdout);
      const pidOf = (name) => processes.find((each) => each.name === name).pid;
      const client = new InquestClient(access);
      const { id } = JSON.parse((await plan('compatible:leaf')).stdout);
      await eventually(() => expect(requests).toBe(1));

      await disk.fill(60);
      const refused = await plan('offline');
      expect(refused.stdout + refused.stderr).toContain('new work needs 100');

      await disk.fill();
      // As when its log finds no room: it exits, and cannot start again.
      process.kill(pidOf('postgres'), 'SIGQUIT');
      reply.open();
      // Longer than the supervisor would try to start it for.
      await sleep(20_000);
      expect((await inquest('doctor')).stdout).toContain('is full');
      expect((await client.problems()).join()).toContain('0 MiB free');

      await disk.free();
      expect(
        await eventually(() => client.runs.wait(id), 60_000),
      ).toMatchObject({
        phase: 'answered',
        budget: { requests: 4, tokens: { estimated: 0 } },
      });
      expect(requests).toBe(4);
      const after = JSON.parse((await inquest('up')).stdout).processes;
      expect(after).toContainEqual({ name: 'host', pid: pidOf('host') });
      expect((await inquest('doctor')).code).toBe(0);
    } finally {
      await disk.free();
      await inquest('down');
      await model.stop();
      disk.unmount();
    }
  },
  180_000,
);
