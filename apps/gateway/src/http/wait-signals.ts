import { ServiceContext } from '@inquest/service';
import { Injectable } from '@nestjs/common';
import type { Response } from 'express';

@Injectable()
export class WaitSignals {
  constructor(private readonly context: ServiceContext) {}

  /** Aborts when the caller hangs up, the gateway stops, or the seconds have passed. */
  of(response: Response, seconds?: number): AbortSignal {
    const wait = new AbortController();
    const end = () => wait.abort();
    if (response.closed || this.context.stopping.aborted)
      return AbortSignal.abort();
    const timer =
      seconds === undefined ? undefined : setTimeout(end, seconds * 1000);
    // Not with the option `signal`: Node 20 can collect that link, and then keeps the listener for ever.
    this.context.stopping.addEventListener('abort', end);
    response.once('close', () => {
      clearTimeout(timer);
      this.context.stopping.removeEventListener('abort', end);
      end();
    });
    return wait.signal;
  }
}
