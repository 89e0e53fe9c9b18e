import { LOOPBACK } from '@inquest/local-stack';
import { once } from 'node:events';
import { connect, createServer, type AddressInfo, type Socket } from 'node:net';

export interface Relay {
  /** The given URL, with the relay's port. */
  url: string;
  /** Resets every connection, and each new one. */
  cut(): void;
  /** Lets nothing through and tells nobody. What was sent arrives once it is mended. */
  silence(): void;
  /** What is open stays open, and never carries anything again. */
  hang(): void;
  mend(): void;
}

/** A stretch of network before a server on loopback, which a test can break and mend. */
export async function relayTo(url: string): Promise<Relay> {
  const address = new URL(url);
  const port = Number(address.port);
  const sockets = new Set<Socket>();
  let state: 'whole' | 'cut' | 'silent' | 'hanging' = 'whole';

  function forward(from: Socket, to: Socket) {
    sockets.add(from.setNoDelay().unref());
    from.on('data', (bytes) => to.write(bytes));
    from.on('error', () => {});
    from.on('close', () => {
      sockets.delete(from);
      to.end();
    });
    if (state === 'silent') from.pause();
  }

  const server = createServer((near) => {
    if (state === 'cut') return void near.destroy();
    if (state === 'hanging') return void near.on('error', () => {}).resume();
    const far = connect(port, LOOPBACK);
    forward(near, far);
    forward(far, near);
  });
  await once(server.listen(0, LOOPBACK).unref(), 'listening');
  address.port = `${(server.address() as AddressInfo).port}`;

  const become =
    (next: typeof state, act: 'destroy' | 'pause' | 'resume') => () => {
      state = next;
      for (const socket of sockets) socket[act]();
    };
  return {
    url: address.href.replace(/\/$/, ''),
    cut: become('cut', 'destroy'),
    silence: become('silent', 'pause'),
    hang() {
      state = 'hanging';
      for (const socket of sockets) socket.removeAllListeners('data').resume();
    },
    mend: become('whole', 'resume'),
  };
}
