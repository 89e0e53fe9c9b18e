import { fragmentOf, type ChallengeView } from '@inquest/contracts';
import { Swords } from 'lucide-react';
import { useState } from 'react';
import { useGateway } from '../access/gateway';
import { Dialog } from '../design/dialog';
import { Notice } from '../design/notice';
import { useRefresh } from '../live/use-live';
import { RunForm } from '../start/run-form';

export function ChallengeButton({ id }: { id: string }) {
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
            label="Start"
            start={(choices) => client.investigations.challenge(id, choices)}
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
    .map(({ run_id, hypothesis_ids }) => (
      <Notice key={run_id} tone="busy">
        A run is testing {hypothesis_ids.join(', ')} against the code.{' '}
        <a href={fragmentOf('runs', run_id)}>Watch it</a>
      </Notice>
    ));
