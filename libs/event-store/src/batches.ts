import { isOutage } from '@inquest/contracts';
import DataLoader from 'dataloader';
import { setTimeout as sleep } from 'node:timers/promises';

const MAX_BATCH = 32;
/** A batch gathers while the one before it is under way, but no lock that delays that one delays it. */
const MAX_GATHER_MS = 20;

/**
 * Lets calls that come together share one statement, and so one round trip and one commit.
 * `run` gives a result for each item, in order. One item's fault never fails another.
 */
export function batched<Item, Result>(
  run: (items: readonly Item[]) => Promise<Result[]>,
): (item: Item) => Promise<Result> {
  let underWay: Promise<unknown> | undefined;

  const together = (items: readonly Item[]): Promise<(Result | Error)[]> =>
    run(items).catch(async (error: Error) => {
      // After an outage the statement may have committed.
      if (items.length === 1 || isOutage(error)) return items.map(() => error);
      return (await Promise.all(items.map((item) => together([item])))).flatMap(
        (alone) => alone,
      );
    });

  const loader = new DataLoader<Item, Result>(
    (items) => {
      const batch = together(items).finally(() => {
        if (underWay === batch) underWay = undefined;
      });
      return (underWay = batch);
    },
    {
      cache: false,
      maxBatchSize: MAX_BATCH,
      batchScheduleFn(send) {
        const turn = underWay && Promise.race([underWay, sleep(MAX_GATHER_MS)]);
        void Promise.resolve(turn).then(() => setImmediate(send));
      },
    },
  );
  return (item) => loader.load(item);
}
