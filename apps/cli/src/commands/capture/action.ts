import type { AttemptView, CapturedRequest, Page } from '@inquest/contracts';
import { counted } from '@inquest/text';
import { connect } from '../../gateway/connect';
import { findRunId } from '../../gateway/ids';
import type { CommonFlags } from '../../input/command';
import { section, spaced, table } from '../../terminal/layout';
import { PROGRAM } from '../../terminal/phrases';
import { notify, present, type Canvas } from '../../terminal/screen';

export async function captureCommand(
  typed: string,
  job_id: string | undefined,
  flags: CommonFlags,
) {
  const client = await connect();
  const id = await findRunId(client, typed);
  if (job_id)
    return present(await client.capture.get(id, job_id), bodiesView, flags);
  present(await client.runs.attempts(id), jobsView, flags);
  if (!flags.json) notify(`Read one: ${PROGRAM} capture ${id} J1`);
}

const jobsView = ({ items }: Page<AttemptView>, canvas: Canvas) =>
  table(
    items.map(({ job_id, role, node_id, status, spend }) => [
      job_id,
      role,
      node_id,
      status,
      counted(spend.requests, 'request'),
    ]),
    canvas,
  );

function bodiesView({ items }: Page<CapturedRequest>, canvas: Canvas) {
  if (items.length === 0) return ['No request of this job has been captured.'];
  return spaced(
    items.flatMap(({ model, sent, status, received }, index) => [
      section(`Request ${index + 1} to ${model}`, [sent], canvas),
      section(
        status === null ? 'No reply' : `Reply, with status ${status}`,
        [received ?? canvas.paint.dim('No body was kept.')],
        canvas,
      ),
    ]),
  );
}
