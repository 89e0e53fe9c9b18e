import { isOutage } from '@inquest/contracts';
import { createDatabase, makeCertificate } from '@inquest/testing';
import { expect, it } from '@jest/globals';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { TLSSocket } from 'node:tls';
import { Database } from './database';

/** Opens a database at a server that does this with each connection. */
async function failureAt(serve, query = '') {
  const server = createServer((socket) => serve(socket.on('error', () => {})));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `postgres://u:p@127.0.0.1:${server.address().port}/d${query}`;
  if (!serve) server.close();
  return Database.open(url, 'test')
    .catch((error) => error)
    .finally(() => server.close());
}

it.each([
  ['is not there', undefined],
  ['hangs up', (socket) => socket.resume().end()],
  ['resets the connection', (socket) => socket.resetAndDestroy()],
])('is an outage when the server %s', async (_, serve) => {
  expect((await failureAt(serve)).refusal).toMatchObject({
    code: 'unavailable',
    message: expect.stringContaining('not answering'),
  });
});

it('names the setting when the certificate is not trusted', async () => {
  const { cert, key } = await makeCertificate();
  const serve = (socket) =>
    socket.once('data', () => {
      socket.write('S');
      new TLSSocket(socket, { isServer: true, cert, key }).on(
        'error',
        () => {},
      );
    });
  expect((await failureAt(serve, '?sslmode=verify-full')).message).toMatch(
    /^TLS .*self.signed.*sslrootcert/,
  );
});

it('is no outage when a value cannot be sent', async () => {
  const database = await Database.open(await createDatabase(), 'test');
  const deep = JSON.parse(`${'{"a":'.repeat(50_000)}1${'}'.repeat(50_000)}`);
  const error = await database
    .query('SELECT $1::json', [deep])
    .catch((error) => error);
  await database.close();
  expect([error.name, isOutage(error)]).toEqual(['RangeError', false]);
});
