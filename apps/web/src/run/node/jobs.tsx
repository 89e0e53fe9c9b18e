import type { RunEventView } from '@inquest/client';
import type { AttemptView, RunView } from '@inquest/contracts';
import { counted } from '@inquest/text';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useGateway } from '../../access/gateway';
import { ToneIcon, toneOf } from '../../design/badge';
import { Fault } from '../../design/notice';
import { Section } from '../../design/section';
import { Line } from '../../text/line';
import { sentenceCase } from '../../text/words';
import { DOING } from '../replay/describe';

const POLL_MS = 2000;

interface Props {
  run: RunView;
  node_id: string;
  events: RunEventView[];
}

export function Jobs({ run, node_id, events }: Props) {
  const { client } = useGateway();
  const dispatched = jobsOf(node_id, events.slice(0, run.version));
  const attempts = useQuery({
    queryKey: ['attempts', run.id, [...jobsOf(node_id, events)]],
    queryFn: () => client.runs.attempts(run.id),
    placeholderData: keepPreviousData,
    refetchInterval:
      [...dispatched.values()].includes('out') && !run.report && POLL_MS,
  });
  const jobs = attempts.data?.items.filter(({ job_id }) =>
    dispatched.has(job_id),
  );
  // Attempts are known only as they stand now, so in a replay the events say which were still out.
  const isPast = run.version < events.length;

  return (
    <Section title="Jobs">
      {!jobs && <Fault error={attempts.error} />}
      {dispatched.size === 0 && <p className="hint">None has started.</p>}
      <ul className="jobs">
        {jobs?.map((job) => (
          <Job
            key={job.id}
            job={job}
            was_out={isPast && dispatched.get(job.job_id) === 'out'}
          />
        ))}
      </ul>
    </Section>
  );
}

function jobsOf(node_id: string, events: RunEventView[]) {
  const jobs = new Map<string, 'out' | 'back'>();
  for (const { type, data } of events) {
    if (type === 'JobDispatched' && data.node_id === node_id)
      jobs.set(data.job_id, 'out');
    if (type === 'JobResumed' && jobs.has(data.job_id))
      jobs.set(data.job_id, 'out');
    if (type === 'JobReturned' && jobs.has(data.job_id))
      jobs.set(data.job_id, 'back');
  }
  return jobs;
}

function Job({ job, was_out }: { job: AttemptView; was_out: boolean }) {
  const status = was_out ? 'running' : job.status;
  return (
    <li>
      <details>
        <summary>
          <ToneIcon tone={toneOf(status)} />
          <strong>{sentenceCase(job.role)}</strong>
          <span className="muted">{DOING[job.task]}</span>
          <span className="hint push">
            {status === 'replied'
              ? counted(job.spend.tokens, 'token')
              : sentenceCase(status)}
          </span>
        </summary>
        <p className="hint">
          {job.job_id} · {job.model} · {counted(job.spend.requests, 'request')}{' '}
          · {job.active_seconds.toFixed(1)} s
        </p>
        {job.tool_calls.map(({ name, input }, index) => (
          <pre key={index}>{`${name} ${JSON.stringify(input)}`}</pre>
        ))}
        {job.fault && <Line text={job.fault} />}
      </details>
    </li>
  );
}
