import {
  fragmentOf,
  type InvestigationView,
  type StepReviewView,
  type StepView,
} from '@inquest/contracts';
import { counted } from '@inquest/text';
import { useMutation } from '@tanstack/react-query';
import { GitFork } from 'lucide-react';
import { useGateway } from '../access/gateway';
import { useSendOnce } from '../access/use-send-once';
import { goTo } from '../browser/route';
import { Badge } from '../design/badge';
import { Fault, Notice } from '../design/notice';
import { ListSection } from '../design/section';
import { Term } from '../design/term';
import { Line } from '../text/line';
import { Prose } from '../text/prose';
import { moment, sentenceCase } from '../text/words';

export function showStep(step_number: number): void {
  document.getElementById(`step-${step_number}`)?.focus();
}

export const Steps = ({
  investigation,
}: {
  investigation: InvestigationView;
}) => (
  <section className="card padded stack" aria-label="Steps">
    <h2>Steps</h2>
    <ol className="timeline">
      {investigation.steps.map((step) => (
        <Step
          key={step.step_number}
          investigation={investigation}
          step={step}
        />
      ))}
    </ol>
  </section>
);

function Step(props: { investigation: InvestigationView; step: StepView }) {
  const { investigation, step } = props;
  const { id, forked_from, created_at } = investigation;
  const { step_number, revision, confidence, hypothesis_id } = step;
  const facts = [
    moment(step.timestamp),
    `${sentenceCase(confidence)}${hypothesis_id ? ` on ${hypothesis_id}` : ''}`,
    revision > 1 && `revision ${revision}`,
    forked_from && step.timestamp <= created_at && 'copied from the original',
  ];
  const issues = step.issues_found.map(
    ({ severity, description }) => `${sentenceCase(severity)}: ${description}`,
  );
  return (
    <li
      id={`step-${step_number}`}
      aria-label={`Step ${step_number}`}
      tabIndex={-1}
    >
      <span className="marker">{step_number}</span>
      <div>
        <p className="statement verbatim">
          <Line text={step.step} />
        </p>
        <p className="hint">{facts.filter(Boolean).join(' · ')}</p>
        <p className="verbatim">
          <Line text={step.findings} />
        </p>
        <dl className="terms">
          <Term name="Checked" text={step.files_checked.join(', ')} />
          <Term name="Relevant" text={step.relevant_files.join(', ')} />
        </dl>
        <ListSection title="Issues" items={issues} />
        {step.status === 'analysing' && <Badge status="analysing" />}
        {step.status === 'not_analysed' && (
          <p className="row hint">
            <Badge status="not_analysed" /> No model has looked at this step.
          </p>
        )}
        {step.error && (
          <Notice tone="bad">
            <Line text={step.error} />
          </Notice>
        )}
        {step.analysis && (
          <details className="aside" open>
            <summary>Analysis by {step.model}</summary>
            <Prose text={step.analysis} />
          </details>
        )}
        {step.review && <Review review={step.review} />}
        {step.warnings.length > 0 && (
          <details className="hint">
            <summary>{counted(step.warnings.length, 'warning')}</summary>
            <Line text={step.warnings.join(' ')} />
          </details>
        )}
        <Fork id={id} at_step={step_number} />
      </div>
    </li>
  );
}

const Review = ({ review }: { review: StepReviewView }) => (
  <details className="aside" open>
    <summary>
      Review by {review.model}
      {review.same_model && ', in a fresh context'}{' '}
      <Badge status={review.agreement ?? review.status} />
    </summary>
    <dl className="terms">
      <Term name="Confidence" text={sentenceCase(review.confidence ?? '')} />
      <Term name="Why" text={review.reason} />
      <Term name="Blind spots" text={review.blind_spots.join(' ')} />
    </dl>
  </details>
);

function Fork({ id, at_step }: { id: string; at_step: number }) {
  const { client, can_write } = useGateway();
  const sendOnce = useSendOnce(`fork.${id}.${at_step}`);
  const fork = useMutation({
    mutationFn: () =>
      sendOnce((once) => client.investigations.fork(id, { at_step }, once)),
    onSuccess: (copy) => goTo(fragmentOf('investigations', copy.id)),
  });
  if (!can_write) return null;
  return (
    <>
      <button
        className="link"
        aria-disabled={fork.isPending}
        onClick={() => fork.isPending || fork.mutate()}
      >
        <GitFork aria-hidden /> Fork from here
      </button>
      <Fault error={fork.error} />
    </>
  );
}
