// Writes an incident: a shop's repository, in which one commit is bad, and an hour of its logs.
// Usage: node examples/generate.mjs [FOLDER]
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const folder =
  process.argv[2] ?? fileURLToPath(new URL('shop', import.meta.url));
const at = (clock) => Date.parse(`2026-01-05T${clock}Z`);

function write(files) {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
}

function git(args, clock = '09:00') {
  const date = new Date(at(clock)).toISOString();
  const author = ['-c', 'user.name=shop', '-c', 'user.email=shop@example.com'];
  execFileSync('git', [...author, ...args], {
    cwd: folder,
    env: {
      PATH: process.env.PATH,
      GIT_AUTHOR_DATE: date,
      GIT_COMMITTER_DATE: date,
    },
  });
}

function commit(clock, subject, files) {
  write(files);
  git(['add', '.']);
  git(['commit', '--quiet', '--message', subject], clock);
}

const pool = (size) => `POOL_SIZE = ${size}


def connection(pool):
    if pool.in_use >= POOL_SIZE:
        raise PoolExhausted("no connection left in the pool")
    return pool.take()
`;

const CHECKOUT = `def place_order(order, payments, log):
    reply = payments.charge(order.total)
    if reply.status >= 500:
        log.error("order %s failed: payments returned %s", order.id, reply.status)
`;

function writeRepository() {
  mkdirSync(folder, { recursive: true });
  git(['init', '--quiet', '--initial-branch=main']);
  commit('09:00', 'Open the shop', {
    '.gitignore': 'logs/\n',
    'checkout/orders.py': CHECKOUT,
    'payments/pool.py': pool(50),
  });
  git(['tag', 'v1']);
  commit('11:20', 'Reword the banner', {
    'catalog/banner.py': 'TEXT = "Welcome"\n',
  });
  commit('13:41', 'Use fewer database connections', {
    'payments/pool.py': pool(2),
  });
}

/** The catalog has the most errors all along, and checkout reports every failure of payments. */
function writeLogs() {
  const logs = { catalog: '', checkout: '', payments: '' };
  const log = (service, time, text) =>
    (logs[service] += `${new Date(time).toISOString()} ${text}\n`);
  let seed = 1;
  const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  const deployed = at('14:00');
  for (
    let time = at('13:20'), order = 1000;
    time < at('14:20');
    time += 2000, order++
  ) {
    log(
      'catalog',
      time,
      random() < 0.4
        ? `ERROR no image for item ${order % 97}`
        : `INFO showed item ${order % 97}`,
    );
    if (time === deployed)
      log('payments', time, 'INFO starting payments version 1.1');
    const fails = random() < (time < deployed ? 0.01 : 0.35);
    log(
      'payments',
      time + 40,
      fails
        ? `ERROR charge ${order} failed: PoolExhausted: no connection left in the pool`
        : `INFO charged order ${order}`,
    );
    log(
      'checkout',
      time + 45,
      fails
        ? `ERROR order ${order} failed: payments returned 500`
        : `INFO placed order ${order}`,
    );
  }
  for (const [service, text] of Object.entries(logs))
    write({ [`logs/${service}.log`]: text });
}

if (!existsSync(folder)) {
  writeRepository();
  writeLogs();
}
