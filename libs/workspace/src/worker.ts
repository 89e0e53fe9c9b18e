import { parentPort, workerData } from 'node:worker_threads';
import type { ThreadReply, ThreadRequest } from './ranking/index-thread';
import { Indexes, type IndexOptions } from './ranking/indexes';

const indexes = new Indexes(workerData as IndexOptions);

parentPort?.on('message', ({ replyTo, ...request }: ThreadRequest) => {
  const reply = (message: ThreadReply) => replyTo.postMessage(message);
  indexes.rank(request).then(
    (ranking) => reply({ ranking }),
    (error: Error) => reply({ error }),
  );
});
