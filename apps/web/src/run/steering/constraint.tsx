import type { RunView } from '@inquest/contracts';
import { useState } from 'react';
import { useGateway } from '../../access/gateway';
import { useUnsent } from '../../access/use-unsent';
import { Dialog } from '../../design/dialog';
import { Form } from '../../design/form';
import { Fault, Notice } from '../../design/notice';
import { useSendToRun } from '../warnings';
import { useCommand } from './use-command';

/** It stays after the run's end for as long as it holds a text that was not sent. */
export function ConstraintButton({ run: { id, report } }: { run: RunView }) {
  const { client } = useGateway();
  const [isOpen, setOpen] = useState(false);
  const form = `constraint.${id}`;
  const [{ text = '' }, change, clear] = useUnsent<{ text: string }>(form);
  const sendOnce = useSendToRun(form);
  function finish() {
    clear();
    setOpen(false);
  }
  const add = useCommand(
    () =>
      sendOnce((once) =>
        client.runs.input(id, { text, as_constraint: true }, once),
      ),
    finish,
  );
  if (report && !text && !isOpen) return null;

  return (
    <>
      <button className="button" onClick={() => setOpen(true)}>
        {report ? 'Your unsent constraint' : 'Add a constraint'}
      </button>
      {isOpen && (
        <Dialog title="Add a constraint" onClose={() => setOpen(false)}>
          {report ? (
            <Notice tone="warn">
              The run has ended without this. To go on with it, give the text to{' '}
              <code>inquest plan --continue {id}</code>.
            </Notice>
          ) : (
            <p className="muted">
              The run plans again with it. Earlier acceptances no longer count,
              and what was spent stays spent.
            </p>
          )}
          <Form className="stack" action={add}>
            <textarea
              aria-label="Constraint"
              placeholder="The schema must not change."
              required
              value={text}
              onChange={({ target }) => change({ text: target.value })}
            />
            <Fault error={add.error} />
            {report ? (
              <button
                key="discard"
                type="button"
                className="button push"
                onClick={finish}
              >
                Discard it
              </button>
            ) : (
              <button className="button primary push">
                Add and plan again
              </button>
            )}
          </Form>
        </Dialog>
      )}
    </>
  );
}
