import type { HypothesisView, InvestigationView } from '@inquest/contracts';
import { Badge } from '../design/badge';
import { Line } from '../text/line';
import { sentenceCase } from '../text/words';
import { showStep } from './steps';
import { Verdict } from './verdict';

export function Hypotheses({
  investigation,
}: {
  investigation: InvestigationView;
}) {
  const { hypotheses, hypothesis_id } = investigation;
  const withRevisions = (hypothesis: HypothesisView): HypothesisView[] => [
    hypothesis,
    ...hypotheses
      .filter(({ revises }) => revises === hypothesis.id)
      .flatMap(withRevisions),
  ];
  const lineages = hypotheses
    .filter(({ revises }) => !revises)
    .map(withRevisions);

  return (
    <section className="card padded stack" aria-label="Hypotheses">
      <h2>Hypotheses</h2>
      {lineages.length === 0 && (
        <p className="muted">
          None yet. Give the next step one, with <code>--hypothesis</code>.
        </p>
      )}
      {lineages.map((lineage) => (
        <ol key={lineage[0]?.id} className="timeline lineage">
          {lineage.map((hypothesis) => (
            <Hypothesis
              key={hypothesis.id}
              hypothesis={hypothesis}
              is_held={hypothesis.id === hypothesis_id}
            />
          ))}
        </ol>
      ))}
    </section>
  );
}

function Hypothesis(props: { hypothesis: HypothesisView; is_held: boolean }) {
  const { hypothesis, is_held } = props;
  const { id, text, status, author, revises, confidence } = hypothesis;
  const facts = [
    sentenceCase(confidence),
    `from the ${author}`,
    revises && `revises ${revises}`,
  ];
  return (
    <li aria-label={id} aria-current={is_held} data-status={status}>
      <span className="marker">{id}</span>
      <div>
        <p className="statement">
          <Line text={text} />
        </p>
        <p className="hint">{facts.filter(Boolean).join(' · ')}</p>
        <div className="row">
          <Badge status={status} />
          {hypothesis.contradicted && <Badge status="contradicted" />}
          <StepLinks side="for" numbers={hypothesis.steps_for} />
          <StepLinks side="against" numbers={hypothesis.steps_against} />
        </div>
        {hypothesis.verdicts.map((verdict, index, all) => (
          <Verdict
            key={verdict.run_id}
            verdict={verdict}
            open={verdict.open || index === all.length - 1}
          />
        ))}
      </div>
    </li>
  );
}

const StepLinks = (props: { side: 'for' | 'against'; numbers: number[] }) =>
  props.numbers.map((number) => (
    <button
      key={number}
      className="reference"
      data-tone={props.side === 'for' ? 'good' : 'bad'}
      onClick={() => showStep(number)}
    >
      step {number} {props.side}
    </button>
  ));
