import type { RunView } from '@inquest/contracts';
import { useState } from 'react';
import { useGateway } from '../../access/gateway';
import { Dialog } from '../../design/dialog';
import { Form } from '../../design/form';
import { Fault } from '../../design/notice';
import { useCommand } from './use-command';

export function Controls({ run }: { run: RunView }) {
  const { client } = useGateway();
  const [isCancelling, setCancelling] = useState(false);
  const pause = useCommand(() => client.runs.pause(run.id));
  return (
    <>
      {!run.pause && (
        <button className="button" onClick={() => pause.mutate()}>
          Pause
        </button>
      )}
      <button className="button danger" onClick={() => setCancelling(true)}>
        Cancel
      </button>
      <Fault error={pause.error} />
      {isCancelling && (
        <CancelCard id={run.id} onClose={() => setCancelling(false)} />
      )}
    </>
  );
}

function CancelCard({ id, onClose }: { id: string; onClose: () => void }) {
  const { client } = useGateway();
  const cancel = useCommand(() => client.runs.cancel(id), onClose);
  return (
    <Dialog title="Cancel this run?" onClose={onClose}>
      <p className="muted">
        It stops now, and you still get a report of what it has found.
      </p>
      <Fault error={cancel.error} />
      <Form className="row" action={cancel}>
        <button type="button" className="button push" onClick={onClose}>
          Keep it going
        </button>
        <button className="button danger">Cancel the run</button>
      </Form>
    </Dialog>
  );
}
