import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { freePort } from '@inquest/local-stack';
import { createDatabase, eventually, makeFolder } from '@inquest/testing';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import pg from 'pg';
import { expectTrueCitations, scriptedStack } from './support/scripted-stack';

let bouncer;
let pooled;

beforeAll(async () => {
  const direct = new URL(await createDatabase());
  pooled = Object.assign(new URL(direct), {
    port: await freePort(),
    pathname: 'inquest',
  });
  const folder = makeFolder('pgbouncer');
  writeFileSync(
    join(folder, 'users.txt'),
    `"${direct.username}" "${direct.password}"\n`,
  );
  const settings = [
    '[databases]',
    `inquest = host=127.0.0.1 port=${direct.port} dbname=${direct.pathname.slice(1)}`,
    '[pgbouncer]',
    'listen_addr = 127.0.0.1',
    `listen_port = ${pooled.port}`,
    'unix_socket_dir =',
    'auth_type = scram-sha-256',
    `auth_file = ${join(folder, 'users.txt')}`,
    'pool_mode = transaction',
    // Far fewer than the services' connections, so that they really share.
    'default_pool_size = 3',
    // PgBouncer refuses to run as root.
    process.getuid() === 0 ? 'user = nobody' : '',
  ];
  writeFileSync(join(folder, 'pgbouncer.ini'), settings.join('\n'));
  bouncer = spawn('pgbouncer', [join(folder, 'pgbouncer.ini')], {
    env: { PATH: `${process.env.PATH}:/usr/sbin` },
    stdio: 'ignore',
  });
  await once(bouncer, 'spawn');
  await eventually(async () => {
    const client = new pg.Client(pooled.href);
    await client.connect();
    await client.end();
  });
});

const given = scriptedStack(() => ({
  env: { INQUEST_DATABASE_URL: pooled.href },
}));

afterAll(() => bouncer?.kill('SIGKILL'));

it('migrates and runs through PgBouncer in transaction mode', async () => {
  const finished = await Promise.all(
    [1, 2, 3].map(() => given.finish({ model: 'compatible:tree' })),
  );
  for (const { run, report, root } of finished) {
    expect(run.phase).toBe('answered');
    expectTrueCitations(report, root);
  }
});
