import type { RunView } from '@inquest/contracts';
import { useState } from 'react';
import { useGateway } from '../../access/gateway';
import { useStored } from '../../browser/storage';
import { Dialog } from '../../design/dialog';
import { Form } from '../../design/form';
import { Fault } from '../../design/notice';
import { useCommand } from './use-command';

export function Controls({ run }: { run: RunView }) {
  const { client } = useGateway();
  const [card, setCard] = useState<'constraint' | 'cancel'>();
  const pause = useCommand(() => client.runs.pause(run.id));
  const close = () => setCard(undefined);
  return (
    <div className="row">
      <button className="button" onClick={() => setCard('constraint')}>
        Add a constraint
      </button>
      {!run.pause && (
        <button className="button" onClick={() => pause.mutate()}>
          Pause
        </button>
      )}
      <button className="button danger" onClick={() => setCard('cancel')}>
        Cancel
      </button>
      <Fault error={pause.error} />
      {card === 'constraint' && <ConstraintCard id={run.id} onClose={close} />}
      {card === 'cancel' && <CancelCard id={run.id} onClose={close} />}
    </div>
  );
}

interface CardProps {
  id: string;
  onClose: () => void;
}

function ConstraintCard({ id, onClose }: CardProps) {
  const { client } = useGateway();
  const [text, setText] = useStored(`draft.constraint.${id}`);
  const add = useCommand(
    () => client.runs.input(id, { text, as_constraint: true }),
    () => {
      setText('');
      onClose();
    },
  );
  return (
    <Dialog title="Add a constraint" onClose={onClose}>
      <p className="muted">
        The run plans again with it. Earlier acceptances no longer count, and
        what was spent stays spent.
      </p>
      <Form className="stack" action={add}>
        <textarea
          aria-label="Constraint"
          placeholder="The schema must not change."
          required
          value={text}
          onChange={({ target }) => setText(target.value)}
        />
        <Fault error={add.error} />
        <button className="button primary push">Add and plan again</button>
      </Form>
    </Dialog>
  );
}

function CancelCard({ id, onClose }: CardProps) {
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
