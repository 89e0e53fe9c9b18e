import { fragmentOf } from '@inquest/contracts';
import { useGateway } from '../access/gateway';
import { goTo } from '../browser/route';
import { useStored } from '../browser/storage';
import { RunForm } from '../start/run-form';

export function Ask() {
  const { client } = useGateway();
  const [problem, setProblem] = useStored('draft.problem');
  return (
    <section className="stack" aria-label="Start a run">
      <div className="welcome">
        <h1>What do you want to find out?</h1>
        <p className="muted">
          Agents read the code, and every quote that they rely on is checked.
        </p>
      </div>
      <RunForm
        label="Start run"
        start={(choices) => client.runs.start({ ...choices, problem })}
        onStarted={({ id }) => {
          setProblem('');
          goTo(fragmentOf('runs', id));
        }}
      >
        <textarea
          aria-label="Problem"
          placeholder="Why do checkouts time out?"
          required
          value={problem}
          onChange={({ target }) => setProblem(target.value)}
        />
      </RunForm>
    </section>
  );
}
