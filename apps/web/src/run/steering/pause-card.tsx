import { fragmentOf, type PauseReason, type RunView } from '@inquest/contracts';
import { useGateway } from '../../access/gateway';
import { goTo } from '../../browser/route';
import { Fault } from '../../design/notice';
import { Line } from '../../text/line';
import { useCommand } from './use-command';

const TITLES: Record<PauseReason, string> = {
  requested: 'Paused',
  input: 'Paused: someone added to the problem',
  model_unavailable: 'Paused: a model cannot be used',
  unknown_outcome: 'Paused: a request was lost on its way',
  internal_error: 'Paused by a fault in inquest',
};

export function PauseCard({ run }: { run: RunView }) {
  const { client, can_write, profile_id } = useGateway();
  const lacks_model = run.pause?.reason === 'model_unavailable';
  // Otherwise the run keeps the connections that it began with.
  const needsKeys = (choice: string) =>
    choice === 'apply_settings' || (lacks_model && choice === 'resume');
  const resume = useCommand(
    (choice: string) =>
      client.runs.resume(run.id, {
        choice,
        profile_id: needsKeys(choice) ? profile_id : undefined,
      }),
    ({ next_run_id }) => next_run_id && goTo(fragmentOf('runs', next_run_id)),
  );
  if (!run.pause) return null;
  const { reason, message, choices } = run.pause;

  return (
    <section className="pause stack" data-tone="warn" aria-label="Paused">
      <h2>{TITLES[reason]}</h2>
      <p>
        <Line text={message} />
      </p>
      {lacks_model && (
        <p className="muted">
          This page cannot see a key that you have corrected. On your own
          machine, run <code>inquest open {run.id}</code> in the terminal that
          has the new one, and go on from there. On a server, restart the
          executors with it.
        </p>
      )}
      <div className="row">
        {choices.map(({ name, label }) => (
          <button
            key={name}
            className="button"
            disabled={!can_write}
            aria-disabled={resume.isPending}
            onClick={() => resume.isPending || resume.mutate(name)}
          >
            {label}
          </button>
        ))}
        {choices.some(({ name }) => name === 'apply_settings') && (
          <a href={fragmentOf('workspaces', run.workspace_id)}>
            Change the settings
          </a>
        )}
      </div>
      <Fault error={resume.error} />
    </section>
  );
}
