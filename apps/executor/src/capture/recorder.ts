import type { Bodies } from '@inquest/contracts';
import {
  captures,
  specOf,
  termsOf,
  type Attempt,
} from '@inquest/rules/attempt';
import { ServiceContext, Streams } from '@inquest/service';
import { Injectable, OnApplicationShutdown } from '@nestjs/common';

/** Stores captured bodies beside the agent's work, which neither waits for that nor fails with it. */
@Injectable()
export class Recorder implements OnApplicationShutdown {
  private readonly saving = new Set<Promise<unknown>>();

  constructor(
    private readonly context: ServiceContext,
    private readonly streams: Streams,
  ) {}

  /** What to hand the request's bodies to, if its attempt is captured. */
  tap(
    attempt: Attempt,
    request_id: string,
  ): ((bodies: Bodies) => void) | undefined {
    if (!specOf(attempt).capture) return undefined;
    const model = termsOf(attempt).model.name;
    return (bodies) => {
      const saved = this.streams
        .execute(captures, attempt.id, {
          type: 'CaptureRequest',
          request_id,
          model,
          ...bodies,
        })
        // Not the whole error: the database's can quote the row.
        .catch((error: unknown) =>
          this.context.log.warn(
            { request_id, cause: String(error) },
            'A request was not captured',
          ),
        )
        .finally(() => this.saving.delete(saved));
      this.saving.add(saved);
    };
  }

  async onApplicationShutdown(): Promise<void> {
    await Promise.all(this.saving);
  }
}
