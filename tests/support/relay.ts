import { once } from 'node:events';
import { connect, createServer } from 'node:net';

/** A stretch of network before a gateway, which a test can cut, or leave hanging, and mend. */
export async function relayTo(url) {
  const { hostname, port } = new URL(url);
  const sockets = new Set();
  let state = 'whole';
  const server = createServer((near) => {
    if (state === 'cut') return void near.destroy();
    if (state === 'hanging') return void near.on('error', () => {}).resume();
    const far = connect(Number(port), hostname);
    for (const [from, to] of [
      [near, far],
      [far, near],
    ]) {
      sockets.add(from);
      from.on('error', () => {}).on('close', () => to.destroy());
      from.pipe(to);
    }
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    cut() {
      state = 'cut';
      for (const socket of sockets) socket.destroy();
    },
    /** What is open stays open, and never carries anything again. */
    hang() {
      state = 'hanging';
      for (const socket of sockets) socket.unpipe().resume();
    },
    mend: () => (state = 'whole'),
  };
}
