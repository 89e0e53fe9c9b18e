import type { RunView } from '@inquest/contracts';
import { useQuery } from '@tanstack/react-query';
import { useGateway } from '../access/gateway';

const LOOK_EVERY_MS = 1000;

/** What each agent is doing now, and the run's place while none has a slot. */
export function Agents({ run }: { run: RunView }) {
  const { client } = useGateway();
  const is_running = run.phase === 'running';
  const { data } = useQuery({
    queryKey: ['agents', run.id],
    queryFn: ({ signal }) => client.runs.agents(run.id, signal),
    refetchInterval: LOOK_EVERY_MS,
    enabled: is_running,
  });
  if (!is_running) return null;
  return (
    <ul className="card agents" aria-label="Agents at work">
      {run.queue_place && (
        <li>
          <b role="status">
            Waiting for a slot, at place {run.queue_place} in the queue.
          </b>
        </li>
      )}
      {data?.items.map(({ job_id, node_id, role, state, text }) => (
        <li key={job_id} data-state={state}>
          <b>
            {node_id} {role}
          </b>{' '}
          {text}
        </li>
      ))}
    </ul>
  );
}
