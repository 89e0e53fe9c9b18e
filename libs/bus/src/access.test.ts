import { createLog } from '@inquest/telemetry';
import { makeCertificate, makeFolder, startNats } from '@inquest/testing';
import { expect, it } from '@jest/globals';
import { nkeys } from '@nats-io/transport-node';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Bus } from './bus';

/** Whether a server with this configuration lets each set of files in. */
async function admits(config, ...tries) {
  const nats = await startNats(config);
  const url = `nats://localhost:${new URL(nats.url).port}`;
  const admitted = [];
  for (const files of tries) {
    const bus = await Bus.open(
      url,
      'test',
      undefined,
      createLog('planner', 'silent'),
      files,
    ).catch(() => undefined);
    admitted.push(bus?.isConnected ?? false);
    await bus?.close();
  }
  await nats.stop();
  return admitted;
}

function saved(text) {
  const creds_file = join(makeFolder(), 'user.creds');
  writeFileSync(creds_file, text);
  return { creds_file };
}

const seedOf = (key) => Buffer.from(key.getSeed()).toString();

function jwt(issuer, subject, nats) {
  const encode = (value) =>
    Buffer.from(JSON.stringify(value)).toString('base64url');
  const claims = {
    iss: issuer.getPublicKey(),
    sub: subject.getPublicKey(),
    nats: { ...nats, version: 2 },
  };
  const text = `${encode({ typ: 'JWT', alg: 'ed25519-nkey' })}.${encode(claims)}`;
  return `${text}.${Buffer.from(issuer.sign(Buffer.from(text))).toString('base64url')}`;
}

it('trusts a private authority, and shows a certificate of its own', async () => {
  const { cert_file, key_file } = await makeCertificate();
  const config = `tls { cert_file: "${cert_file}", key_file: "${key_file}", ca_file: "${cert_file}", verify: true }`;
  const [ca, own] = [{ ca_file: cert_file }, { cert_file, key_file }];
  expect(await admits(config, { ...ca, ...own }, own)).toEqual([true, false]);
});

it("signs in with an NKey's seed", async () => {
  const [user, other] = [nkeys.createUser(), nkeys.createUser()];
  const config = `authorization { users: [{ nkey: ${user.getPublicKey()} }] }`;
  expect(
    await admits(config, saved(`${seedOf(user)}\r\n`), saved(seedOf(other))),
  ).toEqual([true, false]);
});

it('signs in with a credentials file, whatever its line ends', async () => {
  const [operator, account, system, user] = [
    nkeys.createOperator(),
    nkeys.createAccount(),
    nkeys.createAccount(),
    nkeys.createUser(),
  ];
  const unlimited = { subs: -1, data: -1, payload: -1 };
  const accounts = [account, system].map(
    (each) =>
      `${each.getPublicKey()}: "${jwt(operator, each, { type: 'account', limits: { ...unlimited, conn: -1 } })}"`,
  );
  const config = `operator: "${jwt(operator, operator, { type: 'operator' })}"
system_account: ${system.getPublicKey()}
resolver: MEMORY
resolver_preload: { ${accounts.join(', ')} }`;
  const creds = `-----BEGIN NATS USER JWT-----
${jwt(account, user, { type: 'user', ...unlimited })}
------END NATS USER JWT------

-----BEGIN USER NKEY SEED-----
${seedOf(user)}
------END USER NKEY SEED------`;
  expect(
    await admits(
      config,
      saved(creds),
      saved(creds.replaceAll('\n', '\r\n')),
      {},
    ),
  ).toEqual([true, true, false]);
});
