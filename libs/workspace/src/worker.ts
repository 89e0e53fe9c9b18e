import { present } from '@inquest/prelude';
import { availableParallelism } from 'node:os';
import { parentPort, workerData } from 'node:worker_threads';
import type { ThreadReply, ThreadRequest } from './ranking/index-thread';
import { Indexes, type IndexOptions } from './ranking/indexes';
import { readBackwards, type ReadAheadJob } from './ranking/read-ahead';

const port = present(parentPort ?? undefined, 'the port to the parent thread');
const job = workerData as IndexOptions | ReadAheadJob;

if ('root' in job) readBackwards(job, port);
else serve(job);

function serve(options: IndexOptions): void {
  const helper =
    availableParallelism() > 1 ? new URL(import.meta.url) : undefined;
  const indexes = new Indexes(options, helper);
  port.on('message', ({ replyTo, ...request }: ThreadRequest) => {
    const reply = (message: ThreadReply) => replyTo.postMessage(message);
    indexes.rank(request).then(
      (ranking) => reply({ ranking }),
      (error: Error) => reply({ error }),
    );
  });
}
