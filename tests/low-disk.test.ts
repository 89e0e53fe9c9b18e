import { makeFolder, makeHome, runCli } from '@inquest/testing';
import { expect, it } from '@jest/globals';
import { scriptedStack } from './support/scripted-stack';
import { cliOf } from './support/store';

/** More than any disk has. */
const INQUEST_MIN_FREE_MIB = '1000000000';
const REASON = /has \d+ MiB free, and new work needs/;

const given = scriptedStack(() => ({
  env: { INQUEST_DATABASE_DISK: makeFolder(), INQUEST_MIN_FREE_MIB },
}));

it('refuses new work while the disk is low, still serves reads, and says why', async () => {
  const { client, stack } = given;
  const refusal = { problem: { status: 507, code: 'disk_full' } };
  await expect(given.start()).rejects.toMatchObject(refusal);
  await expect(
    client.investigations.step({
      step: 'a',
      findings: 'b',
      model: 'compatible:leaf',
    }),
  ).rejects.toMatchObject(refusal);
  const upload = await fetch(`${stack.url}/v1/sources?name=a.log`, {
    method: 'POST',
    headers: { authorization: `Bearer ${stack.api_key}` },
    body: 'timed out\n',
  });
  expect(upload.status).toBe(507);
  expect((await client.runs.list()).items).toEqual([]);

  expect(await (await fetch(`${stack.url}/readyz`)).json()).toMatchObject({
    ready: false,
    disk: false,
    problems: [expect.stringMatching(REASON)],
  });
  expect((await fetch(`${stack.url}/readyz?exclude=disk`)).status).toBe(200);

  const local = { INQUEST_HOME: await makeHome(), INQUEST_MIN_FREE_MIB };
  for (const { code, stdout } of [
    await cliOf(stack, ['doctor', '--json']),
    await runCli(['doctor', '--json'], { env: local }),
  ]) {
    expect(code).toBe(1);
    expect(stdout).toMatch(REASON);
  }
});
