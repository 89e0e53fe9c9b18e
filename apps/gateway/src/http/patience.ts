import { ServiceContext } from '@inquest/service';
import { Injectable } from '@nestjs/common';
import type { Response } from 'express';

@Injectable()
export class Patience {
  constructor(private readonly context: ServiceContext) {}

  /** Aborts when the caller hangs up, the gateway stops, or the seconds have passed. */
  of(response: Response, seconds?: number): AbortSignal {
    const patience = new AbortController();
    const end = () => patience.abort();
    if (response.closed || this.context.stopping.aborted)
      return AbortSignal.abort();
    const timer =
      seconds === undefined ? undefined : setTimeout(end, seconds * 1000);
    this.context.stopping.addEventListener('abort', end, {
      signal: patience.signal,
    });
    response.once('close', () => {
      clearTimeout(timer);
      end();
    });
    return patience.signal;
  }
}
