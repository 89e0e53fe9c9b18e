import { lacksTimes } from '@inquest/client';
import type { Change, IncidentComparison } from '@inquest/contracts';
import { shortCommit } from '@inquest/rules/evidence';
import { onsetSentence } from '@inquest/signals';
import { printable } from '@inquest/text';
import { useQuery } from '@tanstack/react-query';
import { useGateway } from '../access/gateway';
import { Notice } from '../design/notice';
import { ListSection, Section } from '../design/section';
import { Line } from '../text/line';
import { ShiftCard } from './shift-card';

/** The comparison that a run started from. A run with no timed files has none. */
export function Comparison({ run_id }: { run_id: string }) {
  const { client } = useGateway();
  const { data, error } = useQuery({
    queryKey: ['comparison', run_id],
    queryFn: () => client.tables.comparisonOf(run_id).catch(unlessUntimed),
    staleTime: Infinity,
  });
  if (data) return <WhatChanged run_id={run_id} comparison={data} />;
  return (
    error && (
      <Notice tone="warn">
        No comparison over time: <Line text={error.message} />
      </Notice>
    )
  );
}

function unlessUntimed(error: unknown): null {
  if (lacksTimes(error)) return null;
  throw error;
}

function WhatChanged(props: {
  run_id: string;
  comparison: IncidentComparison;
}) {
  const { run_id, comparison } = props;
  const { onset, summary, suspects, changes, notes } = comparison;
  return (
    <section className="card padded stack" aria-label="What changed">
      <h2>What changed</h2>
      <p>
        {printable(summary)}{' '}
        <span className="muted">{onsetSentence(comparison)}</span>
      </p>
      <div className="shifts">
        {suspects.flatMap(({ service, shifts }, place) =>
          shifts.map((shift, index) => (
            <ShiftCard
              key={`${place}.${index}`}
              run_id={run_id}
              title={`${place + 1}. ${printable(service)}`}
              shift={shift}
              onset={onset}
            />
          )),
        )}
      </div>
      {changes.length > 0 && (
        <Section title="Just before">
          <ul className="bullets">{changes.map(changeRow)}</ul>
        </Section>
      )}
      <ListSection title="How the files were read" items={notes} />
    </section>
  );
}

const changeRow = (
  { kind, time, commit, service, text }: Change,
  index: number,
) => (
  <li key={index}>
    <span className="id">
      {time.slice(0, 19).replace('T', ' ')} {kind}{' '}
      {commit && shortCommit(commit)}
    </span>{' '}
    {printable(service ? `${text} (${service})` : text)}
  </li>
);
