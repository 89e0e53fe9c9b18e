import { parentPort } from 'node:worker_threads';
import type { ThreadReply, ThreadRequest } from './ranking/index-thread';
import { Indexes } from './ranking/indexes';

const indexes = new Indexes();

parentPort?.on('message', ({ replyTo, ...request }: ThreadRequest) => {
  const reply = (message: ThreadReply) => replyTo.postMessage(message);
  indexes.rank(request).then(
    (ranking) => reply({ ranking }),
    (error: Error) => reply({ error }),
  );
});
