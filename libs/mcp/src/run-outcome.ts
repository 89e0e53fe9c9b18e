import { InquestError } from '@inquest/client';
import type { RunView } from '@inquest/contracts';
import type { Call } from './tool';

/** How long verdicts may lag their run's report. */
const VERDICTS_MS = 8000;

export async function awaitRun(id: string, call: Call): Promise<object> {
  const { client, progress } = call;
  void progress?.followRun(client, id);
  const run = await call.waitFor((signal) => client.runs.wait(id, { signal }));
  return outcomeOf(run ?? (await client.runs.get(id)), call);
}

export async function outcomeOf(run: RunView, call: Call): Promise<object> {
  const { id, phase, pause, report } = run;
  if (report) {
    // A key that only reads still gets the report, which then stays pending.
    if (report.delivery === 'pending')
      await call.client.reports.ack(report.id).catch(unlessRefused);
    const { analysed, display_text } = report;
    return {
      status: phase,
      id,
      analysed,
      tokens: run.budget.tokens.spent,
      report: display_text,
      ...(await verdictsOf(run, call)),
    };
  }
  if (!pause) return pending({ id });
  const next = `Going on may cost more, so it is the user's choice: inquest plan --run ${id} --resume. Or call cancel_run.`;
  return { status: phase, id, ...pause, next };
}

/** For a challenge's run, unless its investigation is deleted or out of the key's reach. */
async function verdictsOf({ id, investigation_id }: RunView, { client }: Call) {
  if (!investigation_id) return undefined;
  const signal = AbortSignal.timeout(VERDICTS_MS);
  const investigation = await client.investigations
    .afterChallenge(investigation_id, id, signal)
    .catch((error: unknown) =>
      signal.aborted ? undefined : unlessRefused(error),
    );
  if (!investigation) return signal.aborted ? pending({ id }) : undefined;
  return {
    continuation_id: investigation_id,
    hypotheses: investigation.hypotheses.map(
      ({ id, text, status, verdicts }) => ({ id, text, status, verdicts }),
    ),
    advice: investigation.advice,
  };
}

function unlessRefused(error: unknown): undefined {
  if (!(error instanceof InquestError)) throw error;
  return undefined;
}

export const pending = (what: { id: string; step_number?: number }) => ({
  status: 'pending',
  ...what,
  next: `Call get_result with ${JSON.stringify(what)}.`,
});
