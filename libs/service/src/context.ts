import type { ServiceName } from '@inquest/contracts';
import type { Log } from '@inquest/telemetry';
import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';

/** Which service this is, and whether it is still meant to run. */
export class ServiceContext {
  private readonly life = new AbortController();

  constructor(
    readonly name: ServiceName,
    readonly log: Log,
  ) {
    setMaxListeners(0, this.life.signal);
  }

  /** Aborted when the service starts to shut down. */
  get stopping(): AbortSignal {
    return this.life.signal;
  }

  beginStopping(): void {
    this.life.abort();
  }

  /** Does a chore at this interval until the signal. One that fails is simply done again. */
  async repeat(
    chore: string,
    interval_ms: number,
    work: () => Promise<void>,
    until = this.stopping,
  ): Promise<void> {
    let wasFailing = false;
    while (!until.aborted) {
      try {
        await work();
        wasFailing = false;
      } catch (error) {
        if (!wasFailing && !until.aborted)
          this.log.warn({ err: error }, `${chore} failed`);
        wasFailing = true;
      }
      await sleep(interval_ms, undefined, { signal: until }).catch(
        () => undefined,
      );
    }
  }
}
