import {
  BUDGET_NAMES,
  fragmentOf,
  type ChosenSettings,
  type InvestigationView,
} from '@inquest/contracts';
import { isAlive } from '@inquest/core';
import { useMutation, useQueryClient } from '@tanstack/react-query';
import { Scale } from 'lucide-react';
import { useState } from 'react';
import { useGateway } from '../access/gateway';
import { useStored } from '../browser/storage';
import { Badge } from '../design/badge';
import { Dialog } from '../design/dialog';
import { Form } from '../design/form';
import { Fault } from '../design/notice';
import { Select } from '../design/select';
import { useWorkspaceChoice, WorkspaceField } from '../home/workspace-field';
import { liveKey } from '../live/use-live';
import { ModelButton } from '../settings/model-button';

/** The way to start a challenge, or to the one that is under way. */
export function Challenge({
  investigation,
}: {
  investigation: InvestigationView;
}) {
  const { id, hypotheses, challenges } = investigation;
  const [isAsking, setAsking] = useState(false);
  const under_way = challenges.find(({ phase }) => phase === 'running');
  if (under_way)
    return (
      <a className="button" href={fragmentOf('runs', under_way.run_id)}>
        Watch the challenge <Badge status="running" />
      </a>
    );
  if (!hypotheses.some(isAlive)) return null;
  return (
    <>
      <button className="button" onClick={() => setAsking(true)}>
        <Scale aria-hidden /> Challenge
      </button>
      {isAsking && <ChallengeDialog id={id} onClose={() => setAsking(false)} />}
    </>
  );
}

function ChallengeDialog(props: { id: string; onClose: () => void }) {
  const { id, onClose } = props;
  const { client, profile_id } = useGateway();
  const queries = useQueryClient();
  const [model, setModel] = useStored('model');
  const [budget, setBudget] = useState<ChosenSettings['budget']>();
  const workspace = useWorkspaceChoice();
  const start = useMutation({
    async mutationFn() {
      await client.investigations.challenge(id, {
        workspace_id: await workspace.resolve(),
        model: model || undefined,
        budget,
        profile_id,
      });
      await queries.invalidateQueries({ queryKey: liveKey(id) });
    },
    onSuccess: onClose,
  });
  return (
    <Dialog title="Challenge the hypotheses" onClose={onClose}>
      <p className="muted">
        A run looks through the files for evidence for and against each live
        hypothesis.
      </p>
      <Form className="stack" action={start}>
        <WorkspaceField choice={workspace} />
        <div className="row">
          <ModelButton
            label="Model"
            unset="Usual model"
            value={model || undefined}
            onChange={(chosen = '') => setModel(chosen)}
          />
          <Select
            label="Budget"
            unset="Usual budget"
            options={BUDGET_NAMES}
            value={budget}
            onChange={setBudget}
          />
          <button className="button primary push">Start run</button>
        </div>
      </Form>
      <Fault error={start.error} />
    </Dialog>
  );
}
