import type { InquestClient, RunEventView } from '@inquest/client';
import { TASK_ACTIVITIES } from '@inquest/contracts';
import type {
  ProgressToken,
  ServerNotification,
} from '@modelcontextprotocol/sdk/types.js';

const HEARTBEAT_MS = 10_000;

/** Notifications for a client that asked for them. The last is repeated while nothing happens. */
export class Progress {
  private count = 0;
  private latest = 'Starting.';
  private readonly ended = new AbortController();
  private readonly heartbeat = setInterval(
    () => this.tell(this.latest),
    HEARTBEAT_MS,
  );

  constructor(
    private readonly progressToken: ProgressToken,
    private readonly send: (notification: ServerNotification) => Promise<void>,
  ) {}

  tell(message: string): void {
    if (this.ended.signal.aborted) return;
    this.latest = message;
    this.heartbeat.refresh();
    const params = {
      progressToken: this.progressToken,
      progress: ++this.count,
      message,
    };
    this.send({ method: 'notifications/progress', params }).catch(() =>
      this.end(),
    );
  }

  async followRun({ runs }: InquestClient, id: string): Promise<void> {
    this.tell(`Waiting for ${id}.`);
    try {
      for await (const event of runs.follow(id, {
        signal: this.ended.signal,
      })) {
        const line = lineFor(event);
        if (line) this.tell(line);
      }
    } catch {
      // The call has ended, or will itself report what is wrong with the run.
    }
  }

  end(): void {
    this.ended.abort();
    clearInterval(this.heartbeat);
  }
}

function lineFor({ type, data }: RunEventView): string | undefined {
  switch (type) {
    case 'JobDispatched':
      return `${data.node_id}: ${TASK_ACTIVITIES[data.task]}`;
    case 'JobWaiting':
      return `Waiting to try again: ${data.reason}`;
    default:
      return undefined;
  }
}
