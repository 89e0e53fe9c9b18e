import {
  CHECKOUT,
  makeFolder,
  makeHome,
  makeWorkspace,
  Repository,
  runCli,
} from '@inquest/testing';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { execa } from 'execa';
import {
  cpSync,
  existsSync,
  readdirSync,
  readFileSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { SHOP } from './support/scripted-stack';

const binary = (name) => join(CHECKOUT, 'node_modules/.bin', name);
const tarballs = makeFolder('tarballs');
const tarball = () => join(tarballs, readdirSync(tarballs)[0]);
const shop = join(makeFolder(), 'shop');

beforeAll(async () => {
  const inCheckout = execa({ cwd: CHECKOUT });
  await inCheckout('npm', ['pack', '--pack-destination', tarballs]);
  await inCheckout(process.execPath, ['examples/generate.mjs', shop]);
});

/** The checkout as it is now, committed or not. */
async function gitUrl() {
  const repository = new Repository();
  const { stdout } = await execa(
    'git',
    ['ls-files', '--cached', '--others', '--exclude-standard', '-z'],
    { cwd: CHECKOUT },
  );
  for (const name of stdout.split('\0')) {
    if (name && existsSync(join(CHECKOUT, name)))
      cpSync(join(CHECKOUT, name), join(repository.path, name));
  }
  repository.git('add', '--force', '.');
  repository.git('commit', '--quiet', '--message', 'Everything');
  return `git+file://${repository.path}`;
}

it('passes publint', async () => {
  const { stdout } = await execa(
    binary('publint'),
    ['run', tarball(), '--strict'],
    { reject: false },
  );
  expect(stdout).toContain('All good');
});

describe.each([
  ['a tarball', tarball, ['--ignore-scripts']],
  // npm builds it with the `prepare` script.
  ['a git URL', gitUrl, []],
])('installed from %s', (_name, source, flags) => {
  const project = makeFolder('project');
  const dist = join(project, 'node_modules/inquest/dist');
  let warnings;
  let inquest;

  beforeAll(async () => {
    writeFileSync(join(project, 'package.json'), '{ "type": "module" }');
    ({ stderr: warnings } = await execa(
      'npm',
      [
        'install',
        '--prefer-offline',
        '--loglevel=warn',
        ...flags,
        await source(),
      ],
      { cwd: project },
    ));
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
  });

  afterAll(() => inquest?.('down', '--json'));

  it('warns of no engine', () => {
    expect(warnings).not.toContain('EBADENGINE');
  });

  it('runs plan and thinkdeep, and serves the web view', async () => {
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

  it('runs compare', async () => {
    const { suspects } = await inquest(
      'compare',
      '--json',
      '--workspace',
      shop,
      '--include',
      join(shop, 'logs'),
    );
    expect(suspects[0].service).toBe('payments');
  }, 120_000);

  it('has an SBOM that lists every library in its programs', () => {
    const read = (name) => readFileSync(join(dist, name), 'utf8');
    const listed = JSON.parse(read('sbom.cdx.json')).components.map(
      ({ purl }) => decodeURIComponent(purl),
    );
    // The bundler heads each module with its path.
    const folders = readdirSync(dist)
      .filter((name) => name.endsWith('.js'))
      .flatMap(
        (name) =>
          read(name).match(
            /(?<=^\/\/ )(node_modules\/(@[^/]+\/)?[^/]+\/)+/gm,
          ) ?? [],
      );
    const bundled = [...new Set(folders)].map((folder) => {
      const { name, version } = JSON.parse(
        readFileSync(join(CHECKOUT, folder, 'package.json'), 'utf8'),
      );
      return `pkg:npm/${name}@${version}`;
    });
    expect(bundled.length).toBeGreaterThan(100);
    expect(bundled.filter((purl) => !listed.includes(purl))).toEqual([]);
  });

  it('names source lines in a stack trace', async () => {
    const { stderr } = await runCli(['nonsense'], {
      script: join(dist, 'host.js'),
    });
    expect(stderr).toMatch(/at apps\/host\/src\/main\.ts:\d+:\d+/);
  });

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
});
