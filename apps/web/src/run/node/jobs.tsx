import type { AttemptView, NodeView, RunView } from '@inquest/contracts';
import { counted } from '@inquest/text';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useGateway } from '../../access/gateway';
import { ToneIcon, toneOf } from '../../design/badge';
import { Fault } from '../../design/notice';
import { Section } from '../../design/section';
import { withinDeadline } from '../../live/deadline';
import { POLL_MS } from '../../live/use-live';
import { Line } from '../../text/line';
import { sentenceCase } from '../../text/words';
import { DOING } from '../replay/describe';

interface Props {
  run: RunView;
  node: NodeView;
  /** A version in the past. */
  at?: number;
}

export function Jobs({ run, node, at }: Props) {
  const { client } = useGateway();
  const isAtWork = !at && !run.report && toneOf(node.status) === 'busy';
  const { data: jobs, error } = useQuery({
    queryKey: ['attempts', run.id, at, run.phase, node.status],
    queryFn: ({ signal }) =>
      withinDeadline(
        (soon) => client.runs.attempts(run.id, { at }, soon),
        signal,
      ),
    select: ({ items }) => items.filter(({ node_id }) => node_id === node.id),
    placeholderData: at ? undefined : keepPreviousData,
    refetchInterval: isAtWork && POLL_MS,
  });

  return (
    <Section title="Jobs">
      {!jobs && <Fault error={error} />}
      {jobs?.length === 0 && <p className="hint">None has started.</p>}
      <ul className="jobs">
        {jobs?.map((job) => (
          <Job key={job.id} job={job} />
        ))}
      </ul>
    </Section>
  );
}

function Job({ job }: { job: AttemptView }) {
  const { status } = job;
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
