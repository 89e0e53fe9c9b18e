import {
  fragmentOf,
  type ChallengeView,
  type InvestigationView,
  type RunView,
} from '@inquest/contracts';
import { Swords } from 'lucide-react';
import { useState } from 'react';
import { useGateway } from '../access/gateway';
import { Dialog } from '../design/dialog';
import { Notice } from '../design/notice';
import { usePolled, useRefresh } from '../live/use-live';
import { PauseCard } from '../run/steering/pause-card';
import { Warnings } from '../run/warnings';
import { RunForm } from '../start/run-form';

export function ChallengeButton(props: { investigation: InvestigationView }) {
  const { id, workspace_id } = props.investigation;
  const { client, can_write } = useGateway();
  const refresh = useRefresh();
  const [isOpen, setOpen] = useState(false);
  if (!can_write) return null;
  return (
    <>
      <button className="button primary" onClick={() => setOpen(true)}>
        <Swords aria-hidden /> Challenge
      </button>
      {isOpen && (
        <Dialog title="Challenge the hypotheses" onClose={() => setOpen(false)}>
          <p className="muted">
            A run looks in the code for evidence for and against each one that
            is alive. Its verdicts come back to this page.
          </p>
          <RunForm
            name={`challenge.${id}`}
            label="Start"
            usual_workspace_id={workspace_id ?? undefined}
            start={(choices, once) =>
              client.investigations.challenge(id, choices, once)
            }
            onStarted={() => {
              setOpen(false);
              void refresh(id);
            }}
          />
        </Dialog>
      )}
    </>
  );
}

export const OpenChallenges = (props: { challenges: ChallengeView[] }) =>
  props.challenges
    .filter(({ phase }) => phase === 'running')
    .map((challenge) => (
      <OpenChallenge key={challenge.run_id} {...challenge} />
    ));

/** An investigation hears only of its run's start and end, so the run itself is asked. */
function OpenChallenge({ run_id, hypothesis_ids }: ChallengeView) {
  const { client } = useGateway();
  const { data: run, error } = usePolled(client.runs, run_id, () => false);
  const hypotheses = hypothesis_ids.join(', ');
  const isAtWork = run && !run.pause && !run.queue_place && !error;
  return (
    <>
      <Notice tone={isAtWork ? 'busy' : 'plain'}>
        {isAtWork
          ? `A run is testing ${hypotheses} against the code.`
          : `The run that tests ${hypotheses} ${standing(run)}.`}{' '}
        <a href={fragmentOf('runs', run_id)}>Open it</a>
      </Notice>
      <Warnings run_id={run_id} />
      {run && <PauseCard run={run} />}
    </>
  );
}

function standing(run?: RunView): string {
  if (run?.pause) return 'is paused';
  if (run?.queue_place) return `is at place ${run.queue_place} in the queue`;
  return 'has not reported yet';
}
