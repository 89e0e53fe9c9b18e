import type { InquestClient } from '@inquest/client';
import { notify } from '../terminal/screen';

const LOOK_EVERY_MS = 3000;

/** Says where a run stands in the queue, when it has been quiet for a while. It keeps no process alive. */
export class QueueNotices {
  private told?: number;
  private readonly timer = setInterval(
    () => void this.look(),
    LOOK_EVERY_MS,
  ).unref();

  constructor(
    private readonly client: InquestClient,
    private readonly run_id: string,
  ) {}

  heard(): void {
    this.timer.refresh();
  }

  stop(): void {
    clearInterval(this.timer);
  }

  private async look(): Promise<void> {
    // The event stream reports a gateway that has gone.
    const run = await this.client.runs.get(this.run_id).catch(() => undefined);
    const place = run?.queue_place;
    if (place && place !== this.told)
      notify(`Waiting for a slot, at place ${place} in the queue.`);
    this.told = place;
  }
}
