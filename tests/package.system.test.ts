import {
  CHECKOUT,
  makeFolder,
  makeHome,
  makeWorkspace,
  runCli,
} from '@inquest/testing';
import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { execa } from 'execa';
import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { SHOP } from './support/scripted-stack';

const project = makeFolder('project');
const binary = (name) => join(CHECKOUT, 'node_modules/.bin', name);
let tarball;
let inquest;

beforeAll(async () => {
  await execa('npm', ['pack', '--pack-destination', project], {
    cwd: CHECKOUT,
  });
  tarball = join(project, readdirSync(project)[0]);
  writeFileSync(join(project, 'package.json'), '{ "type": "module" }');
  await execa(
    'npm',
    ['install', '--ignore-scripts', '--prefer-offline', tarball],
    { cwd: project },
  );
  const options = {
    script: join(project, 'node_modules/.bin/inquest'),
    cwd: makeWorkspace(SHOP),
    env: { INQUEST_HOME: await makeHome() },
  };
  inquest = async (...args) => {
    const { stdout, stderr, code } = await runCli(args, options);
    expect({ code, stderr }).toMatchObject({ code: 0 });
    return JSON.parse(stdout);
  };
}, 600_000);

afterAll(() => inquest?.('down', '--json'));

it('passes publint', async () => {
  expect(
    (
      await execa(binary('publint'), ['run', tarball, '--strict'], {
        reject: false,
      })
    ).stdout,
  ).toContain('All good');
});

it('runs both workflows and serves the web view, installed outside the checkout', async () => {
  const run = await inquest('plan', 'Why does checkout time out?', '--json');
  expect(run.report.claims[0].citations[0].path).toMatch(/^shop\//);
  const step = await inquest(
    'thinkdeep',
    '--step',
    'Why?',
    '--findings',
    'It is slow.',
    '--model',
    'offline',
  );
  expect(step.metadata.step_number).toBe(1);

  const { url } = await inquest('up', '--json');
  const page = await fetch(url);
  const [, script] = /<script[^>]* src="([^"]+)"/.exec(await page.text());
  expect(
    (await fetch(new URL(script, page.url))).headers.get('Content-Type'),
  ).toMatch(/javascript/);
}, 120_000);

it('exports the client with its types', async () => {
  const program = `
    import { InquestClient } from 'inquest/client';
    const client = new InquestClient(${JSON.stringify(await inquest('up', '--json').then(({ url, api_key }) => ({ url, api_key })))});
    const { items } = await client.models.list();
    console.log(items.map((model) => model.id).join());
    // @ts-expect-error If the types were missing, this would be no error.
    void items[0]?.nonsense;`;
  writeFileSync(join(project, 'use.ts'), program);
  await execa(
    binary('tsc'),
    ['--strict', '--module', 'nodenext', '--target', 'es2023', 'use.ts'],
    { cwd: project },
  );
  expect(
    (await execa(process.execPath, ['use.js'], { cwd: project })).stdout,
  ).toContain('offline');
}, 120_000);
