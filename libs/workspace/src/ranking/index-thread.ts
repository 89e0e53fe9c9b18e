import { MessageChannel, Worker, type MessagePort } from 'node:worker_threads';
import type { IndexOptions, Ranked, Ranker, RankRequest } from './indexes';

export type ThreadRequest = RankRequest & { replyTo: MessagePort };
export type ThreadReply = { ranking: Ranked } | { error: Error };

/** The indexes, in a thread of their own. It starts on first use, and again if it dies. */
export class IndexThread implements Ranker {
  private worker?: Worker;
  private fault?: Error;

  constructor(
    private readonly program: URL,
    private readonly options: IndexOptions,
  ) {}

  rank(request: RankRequest): Promise<Ranked> {
    const { port1, port2: replyTo } = new MessageChannel();
    const message: ThreadRequest = { ...request, replyTo };
    (this.worker ??= this.start()).postMessage(message, [replyTo]);
    return new Promise<Ranked>((resolve, reject) => {
      port1.once('message', (reply: ThreadReply) =>
        'error' in reply ? reject(reply.error) : resolve(reply.ranking),
      );
      // A thread's ports close with it.
      port1.once('close', () =>
        reject(new Error('The index thread stopped.', { cause: this.fault })),
      );
    }).finally(() => port1.close());
  }

  async close(): Promise<void> {
    await this.worker?.terminate();
  }

  private start(): Worker {
    const worker = new Worker(this.program, { workerData: this.options });
    worker.on('error', (error: Error) => (this.fault = error));
    worker.once('exit', () => (this.worker = undefined));
    worker.unref();
    return worker;
  }
}
