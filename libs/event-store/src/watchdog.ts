import { Refused } from '@inquest/contracts';

const LOOK_EVERY_MS = 1000;
/** A statement may be slow for good reasons, so this only prompts a probe. */
const SUSPECT_AFTER_MS = 2000;
const PROBE_TIMEOUT_MS = 5000;

interface Wait {
  since: number;
  giveUp(error: Refused): void;
}

const frozen = () =>
  new Refused({
    code: 'unavailable',
    message:
      'The database is not answering (it is frozen, or cut off). Try again.',
  });

/** Tells a frozen server from a slow statement, and ends every wait for one that is frozen. */
export class Watchdog {
  /** Oldest first. */
  private readonly waits = new Set<Wait>();
  private readonly timer = setInterval(
    () => void this.look(),
    LOOK_EVERY_MS,
  ).unref();
  private isFrozen = false;
  private isProbing = false;

  /** `probe` settles once the server has answered anything at all, a refusal included. */
  constructor(private readonly probe: (giveUp: AbortSignal) => Promise<void>) {}

  /** Work that is given up may still be done later, as after any lost connection. */
  guard<Result>(work: () => Promise<Result>): Promise<Result> {
    if (this.isFrozen) return Promise.reject(frozen());
    return new Promise((resolve, giveUp) => {
      const wait = { since: performance.now(), giveUp };
      const working = work();
      this.waits.add(wait);
      void working.then(resolve, giveUp).finally(() => this.waits.delete(wait));
    });
  }

  close(): void {
    clearInterval(this.timer);
  }

  private async look(): Promise<void> {
    const [oldest] = this.waits;
    const isSlow =
      oldest && performance.now() - oldest.since > SUSPECT_AFTER_MS;
    if (this.isProbing || !(isSlow || this.isFrozen)) return;
    this.isProbing = true;
    const timeout = AbortSignal.timeout(PROBE_TIMEOUT_MS);
    await this.probe(timeout);
    this.isProbing = false;
    this.isFrozen = timeout.aborted;
    if (!this.isFrozen) return;
    for (const wait of this.waits) wait.giveUp(frozen());
    this.waits.clear();
  }
}
