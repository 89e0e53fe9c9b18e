import { Socket } from 'node:net';
import pg from 'pg';

/** Settles once the server answers or refuses, or on the signal. It takes no connection of the pool, which may be full. */
export async function probe(url: string, giveUp: AbortSignal): Promise<void> {
  const socket = new Socket();
  giveUp.addEventListener('abort', () => socket.destroy());
  try {
    const client = new pg.Client({
      connectionString: url,
      stream: () => socket,
    });
    await client.on('error', () => {}).connect();
    await client.query('SELECT');
    await client.end();
  } catch {
    socket.destroy();
  }
}
