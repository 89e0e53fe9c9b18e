import { randomInt } from 'node:crypto';
import { createServer } from 'node:net';

export const LOOPBACK = '127.0.0.1';

/** A port still looks free until its server starts, so it must not be picked again meanwhile. */
const given = new Set<number>();

/**
 * The preferred port if it is free, else another. They lie below the range that the system
 * gives to outgoing connections, which could otherwise take a port while its server restarts.
 */
export async function freePort(preferred = pick()): Promise<number> {
  given.add(preferred);
  return (await isFree(preferred)) ? preferred : freePort();
}

function pick(): number {
  const port = randomInt(12_000, 32_000);
  return given.has(port) ? pick() : port;
}

function isFree(port: number): Promise<boolean> {
  return new Promise((resolve, reject) => {
    const server = createServer()
      .on('error', (error: NodeJS.ErrnoException) =>
        error.code === 'EADDRINUSE' ? resolve(false) : reject(error),
      )
      .listen(port, LOOPBACK, () => server.close(() => resolve(true)));
  });
}
