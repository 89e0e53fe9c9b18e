import { makeFolder } from '@inquest/testing';
import { expect, it } from '@jest/globals';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { POSTGRES } from './catalog';
import { obtain } from './obtain';

/** Like PostgreSQL, but never installed on the machine. */
const kind = {
  ...POSTGRES,
  program: 'server',
  companions: [],
  folders: () => [],
};

function programs(scripts) {
  const folder = makeFolder();
  for (const [name, script] of Object.entries(scripts)) {
    writeFileSync(join(folder, name), `#!/bin/sh\n${script}`, { mode: 0o755 });
  }
  return folder;
}

const server = (version) =>
  programs({ server: `echo 'postgres (PostgreSQL) ${version}'` });
const obtainFrom = (folders, major = undefined) =>
  obtain(
    { kind, major, env: { PATH: folders.join(':'), HOME: makeFolder() } },
    () => {},
  );

it('passes over copies that are too old or do not run', async () => {
  const broken = programs({ server: 'exit 127' });
  const found = await obtainFrom([server('14.9'), broken, server('16.2')]);
  expect(found.version).toBe('16.2');
});

it('takes only the major version that wrote the data', async () => {
  const found = await obtainFrom([server('17.1'), server('15.4')], 15);
  expect(found.version).toBe('15.4');
  await expect(
    obtainFrom([server('17.1'), programs({ brew: '' })], 15),
  ).rejects.toThrow(
    'needs PostgreSQL 15, which wrote its data. Run: brew install postgresql@15',
  );
});

it('gives the cause and the next step when the package cannot be fetched', async () => {
  const offline = programs({
    'apt-get': 'echo "No network." >&2; exit 100',
    'apt-cache': 'exit 100',
    dpkg: '',
  });
  await expect(obtainFrom([offline])).rejects.toThrow(
    /No network\.\n.*needs PostgreSQL 15/,
  );
});
