import { once } from 'node:events';
import { createServer } from 'node:http';
import { connect, type AddressInfo } from 'node:net';
import type { Duplex } from 'node:stream';
import { TLSSocket } from 'node:tls';
import { makeCertificate } from './certificate';

export interface TestProxy {
  /** With its password. */
  url: string;
  /** The authority that signs for its hosts. */
  ca_file: string;
  /** The `host:port` of each tunnel that was opened. */
  tunnels: string[];
  stop(): void;
}

const LOGIN = 'staff:p@ss';

/** A company's proxy: it wants a password, and ends TLS itself. Each host leads to a loopback URL. */
export async function startProxy(
  hosts: Record<string, string>,
): Promise<TestProxy> {
  const { cert, key, cert_file } = await makeCertificate(...Object.keys(hosts));
  const tunnels: string[] = [];
  const sockets = new Set<Duplex>();
  const server = createServer().on(
    'connect',
    ({ url = '', headers }, socket: Duplex) => {
      sockets.add(socket.on('error', () => {}));
      const target = hosts[url.replace(/:\d+$/, '')];
      if (headers['proxy-authorization'] !== `Basic ${btoa(LOGIN)}`)
        return void socket.end('HTTP/1.1 407 Who are you\r\n\r\n');
      if (!target) return void socket.end('HTTP/1.1 403 Not allowed\r\n\r\n');
      tunnels.push(url);
      socket.write('HTTP/1.1 200 OK\r\n\r\n');
      const ends = [
        new TLSSocket(socket, { isServer: true, cert, key }),
        connect(Number(new URL(target).port), '127.0.0.1'),
      ] as const;
      for (const end of ends) sockets.add(end.on('error', () => {}));
      ends[0].pipe(ends[1]).pipe(ends[0]);
    },
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  return {
    url: `http://${LOGIN.replace('@', '%40')}@127.0.0.1:${port}`,
    ca_file: cert_file,
    tunnels,
    stop() {
      server.close();
      for (const socket of sockets) socket.destroy();
    },
  };
}
