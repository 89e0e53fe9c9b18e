import { fragmentOf } from '@inquest/contracts';
import { useMutation } from '@tanstack/react-query';
import { ArrowRight } from 'lucide-react';
import { useGateway } from '../access/gateway';
import { useUnsent } from '../access/use-unsent';
import { goTo } from '../browser/route';
import { Form } from '../design/form';
import { Fault } from '../design/notice';
import { useSendToRun } from './warnings';

export function FollowUp({ run_id }: { run_id: string }) {
  const { client, can_write, profile_id } = useGateway();
  const form = `follow-up.${run_id}`;
  const [{ question = '' }, change, clear] = useUnsent<{ question: string }>(
    form,
  );
  const sendOnce = useSendToRun(form);
  const ask = useMutation({
    mutationFn: () =>
      sendOnce((once) =>
        client.runs.ask(run_id, { question, profile_id }, once),
      ),
    onSuccess({ id }) {
      clear();
      goTo(fragmentOf('runs', id));
    },
  });
  if (!can_write) return null;

  return (
    <>
      <Form className="card composer" action={ask}>
        <textarea
          aria-label="Follow-up question"
          placeholder="Ask a follow-up, such as: When did that change?"
          required
          value={question}
          onChange={({ target }) => change({ question: target.value })}
        />
        <div className="row">
          <span className="hint">
            It starts a new run, with this one’s sources, claims and models.
          </span>
          <button className="button primary push">
            Ask <ArrowRight aria-hidden />
          </button>
        </div>
      </Form>
      <Fault error={ask.error} />
    </>
  );
}
