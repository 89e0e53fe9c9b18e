import type { Shift } from '@inquest/contracts';
import { printable } from '@inquest/text';
import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { useGateway } from '../access/gateway';
import { Badge } from '../design/badge';
import { Dialog } from '../design/dialog';
import { Loaded } from '../design/loaded';
import { Section } from '../design/section';
import { FoundLines } from '../evidence/found-lines';
import { QueryTable } from '../evidence/query-table';
import { ShiftPlot } from './shift-plot';
import { clockIn, stepSql } from './steps';

interface Props {
  run_id: string;
  title: string;
  shift: Shift;
  onset: string;
}

/** A click on a bar opens the lines of that step. One elsewhere opens the shift's own examples. */
export function ShiftCard({ run_id, title, shift, onset }: Props) {
  const { can_write } = useGateway();
  const [isOpen, setOpen] = useState(false);
  const [step, setStep] = useState<string>();
  // A step's lines take a query, which a key that only reads may not run.
  const onChoose = can_write ? setStep : undefined;
  function close() {
    setOpen(false);
    setStep(undefined);
  }
  return (
    <>
      <button className="shift" onClick={() => setOpen(true)}>
        <span className="row">
          <strong>{title}</strong>
          {shift.is_symptom && <Badge status="symptom" />}
          <span className="hint push">Show the lines</span>
        </span>
        <span>{printable(shift.text)}.</span>
        <ShiftPlot shift={shift} onset={onset} onChoose={onChoose} />
      </button>
      {isOpen && (
        <Dialog title={title} sheet onClose={close}>
          <p className="lead">{printable(shift.text)}.</p>
          <ShiftPlot
            shift={shift}
            onset={onset}
            chosen={step}
            onChoose={onChoose}
          />
          {onChoose && (
            <StepSelect shift={shift} step={step} onChoose={onChoose} />
          )}
          {step ? (
            <StepLines run_id={run_id} series={shift.series} step={step} />
          ) : (
            <FoundLines title="Example lines" lines={shift.examples} />
          )}
          <Section title="Where the numbers come from">
            <QueryTable {...shift.query} />
          </Section>
        </Dialog>
      )}
    </>
  );
}

/** The bars, for a keyboard. */
function StepSelect(props: {
  shift: Shift;
  step?: string;
  onChoose: (step?: string) => void;
}) {
  const { series, unit } = props.shift;
  return (
    <select
      aria-label="Step"
      value={props.step ?? ''}
      onChange={({ target }) => props.onChoose(target.value || undefined)}
    >
      <option value="">Any step</option>
      {series.points.map(
        ({ time, value }) =>
          value !== null && (
            <option key={time} value={time}>
              {`${clockIn(series, time)}: ${value} ${printable(unit)}`}
            </option>
          ),
      )}
    </select>
  );
}

function StepLines(props: {
  run_id: string;
  series: Shift['series'];
  step: string;
}) {
  const { run_id, series, step } = props;
  const { client } = useGateway();
  const sql = stepSql(series, step);
  const query = useQuery({
    queryKey: ['query', run_id, sql],
    queryFn: () => client.tables.query({ run_id, sql }),
    staleTime: Infinity,
  });
  const from = `from ${clockIn(series, step)} UTC`;
  return (
    <Loaded query={query}>
      {({ examples }) =>
        examples.length > 0 ? (
          <FoundLines title={`Example lines ${from}`} lines={examples} />
        ) : (
          <p className="muted">The step {from} has no such line.</p>
        )
      }
    </Loaded>
  );
}
