import { once } from 'node:events';
import { connect, createServer } from 'node:net';

/** A stretch of network before a gateway, which a test can cut and mend. */
export async function relayTo(url) {
  const { hostname, port } = new URL(url);
  const sockets = new Set();
  let is_cut = false;
  const server = createServer((near) => {
    if (is_cut) return void near.destroy();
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
      is_cut = true;
      for (const socket of sockets) socket.destroy();
    },
    mend: () => (is_cut = false),
  };
}
