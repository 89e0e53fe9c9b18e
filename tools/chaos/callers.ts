import { InquestClient, InquestError } from '@inquest/client';
import type { RunView } from '@inquest/contracts';
import type { TestStack } from '@inquest/testing';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Dice } from '../simulate/dice';

/** Far longer than any fault, and than any wait that recovery needs. */
const STUCK_AFTER_MS = 300_000;

export interface Outcome {
  ticket: number;
  run: RunView;
  /** The gateway accepted a cancel. */
  cancelled: boolean;
}

/** Callers as careful as the docs ask: they repeat a command, with its key, until it is answered. */
export class Callers {
  private readonly gateways: InquestClient[];

  constructor(
    stack: TestStack,
    private readonly workspace_id: string,
    private readonly dice: Dice,
  ) {
    const { api_key } = stack;
    this.gateways = [0, 1].map(
      (replica) =>
        new InquestClient({
          url: stack.process('gateway', replica).url,
          api_key,
        }),
    );
  }

  /** Starts a run, answers its pauses or cancels it, and acknowledges its report. */
  async see(ticket: number): Promise<Outcome> {
    const { dice, workspace_id } = this;
    const deadline = Date.now() + STUCK_AFTER_MS;
    const insist = <Result>(ask: (client: InquestClient) => Promise<Result>) =>
      this.insist(ask, deadline);
    const body = {
      workspace_id,
      problem: `Why does checkout time out? (ticket ${ticket})`,
      model: dice.chance(0.2) ? 'compatible:tree' : 'compatible:leaf',
      mode: dice.chance(0.1) ? ('quality' as const) : ('standard' as const),
      on_unknown: dice.pick(['pause', 'pause', 'retry', 'finish'] as const),
    };
    let run = await insist((client) =>
      client.runs.start(body, { idempotency_key: `start ${ticket}` }),
    );
    const { id } = run;
    const cancel = (client: InquestClient) =>
      client.runs.cancel(id, { idempotency_key: `cancel ${id}` });
    const cancelling = dice.chance(0.1)
      ? sleep(dice.between(0, 1000)).then(() => insist(cancel))
      : undefined;
    const cancelled = (await cancelling?.catch(unlessOvertaken)) !== undefined;
    while (!run.report) {
      if (Date.now() > deadline)
        throw new Error(`Run ${id} is stuck in phase ${run.phase}.`);
      const [choice, idempotency_key] = [
        run.pause?.choices[0]?.name,
        `resume ${id} ${run.version}`,
      ];
      if (choice)
        await insist((client) =>
          client.runs.resume(id, { choice }, { idempotency_key }),
        ).catch(unlessOvertaken);
      run = await insist((client) => client.runs.get(id, { wait: 5 }));
    }
    const report_id = run.report.id;
    await insist((client) => client.reports.ack(report_id));
    return { ticket, run, cancelled };
  }

  private async insist<Result>(
    ask: (client: InquestClient) => Promise<Result>,
    deadline: number,
  ): Promise<Result> {
    for (;;) {
      try {
        return await ask(this.dice.pick(this.gateways));
      } catch (error) {
        const isWorthRepeating =
          error instanceof InquestError &&
          (error.passing || error.problem.code === 'disk_full');
        if (!isWorthRepeating || Date.now() > deadline) throw error;
        await sleep(100);
      }
    }
  }
}

/** The run may have ended, or gone on, since the caller last looked. */
function unlessOvertaken(error: unknown): undefined {
  if (error instanceof InquestError && error.problem.status === 409)
    return undefined;
  throw error;
}
