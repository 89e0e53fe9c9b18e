import { fragmentOf } from '@inquest/contracts';
import { useGateway } from '../access/gateway';
import { useUnsent } from '../access/use-unsent';
import { goTo } from '../browser/route';
import { RunForm } from '../start/run-form';

export function Ask() {
  const { client } = useGateway();
  const [{ problem = '', last_workspace_id }, change] = useUnsent<{
    problem: string;
    last_workspace_id: string;
  }>('problem');
  return (
    <section className="stack" aria-label="Start a run">
      <div className="welcome">
        <h1>What do you want to find out?</h1>
        <p className="muted">
          Agents read the code, and every quote that they rely on is checked.
        </p>
      </div>
      <RunForm
        name="start"
        label="Start run"
        usual_workspace_id={last_workspace_id}
        start={(choices, once) =>
          client.runs.start({ ...choices, problem }, once)
        }
        onStarted={({ id, workspace_id }) => {
          change({ problem: '', last_workspace_id: workspace_id });
          goTo(fragmentOf('runs', id));
        }}
      >
        <textarea
          aria-label="Problem"
          placeholder="Why do checkouts time out?"
          required
          value={problem}
          onChange={({ target }) => change({ problem: target.value })}
        />
      </RunForm>
    </section>
  );
}
