import type { PostOptions } from '@inquest/client';
import {
  BUDGET_NAMES,
  MODES,
  type ChallengeBody,
  type ChosenSettings,
  type RunView,
} from '@inquest/contracts';
import { useMutation } from '@tanstack/react-query';
import { ArrowRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { isRefusal, useGateway } from '../access/gateway';
import { useUnsent } from '../access/use-unsent';
import { Form } from '../design/form';
import { Fault, Notice } from '../design/notice';
import { Select } from '../design/select';
import { useSendToRun } from '../run/warnings';
import { LiveSourcesField } from '../settings/live-sources-field';
import { ModelButton } from '../settings/model-button';
import {
  EvidenceField,
  useEvidenceChoice,
  type EvidenceFields,
} from './evidence-field';
import { useLiveChoice, type LiveFields } from './use-live-choice';
import {
  useWorkspaceChoice,
  WorkspaceField,
  type WorkspaceFields,
} from './workspace-field';

type Fields = WorkspaceFields &
  EvidenceFields &
  LiveFields &
  Pick<ChosenSettings, 'model' | 'mode' | 'budget'>;

interface Props {
  /** What the form's entries are kept under, until its run has started. */
  name: string;
  label: string;
  usual_workspace_id?: string;
  start: (choices: ChallengeBody, options: PostOptions) => Promise<RunView>;
  onStarted: (run: RunView) => void;
  children?: ReactNode;
}

/** Where one run reads, and with what. Whatever is left unset comes from the workspace's settings. */
export function RunForm(props: Props) {
  const { name, label, usual_workspace_id, start, onStarted, children } = props;
  const { profile_id } = useGateway();
  const [fields, change, clear] = useUnsent<Fields>(name);
  const { model, mode, budget } = fields;
  const workspace = useWorkspaceChoice(fields, change, usual_workspace_id);
  const evidence = useEvidenceChoice(fields, change);
  const live = useLiveChoice(fields, change, workspace.chosen?.id);
  const sendOnce = useSendToRun(name);
  const action = useMutation({
    async mutationFn() {
      if (evidence.upload.isPending)
        throw new Error('A log was still on its way. Start once it is listed.');
      const workspace_id = await workspace.resolve();
      const choices = { workspace_id, model, mode, budget, profile_id };
      const sources = { ...(await evidence.request()), live: live.chosen };
      return sendOnce((once) => start({ ...choices, ...sources }, once));
    },
    onSuccess(run) {
      clear();
      onStarted(run);
    },
  });

  return (
    <div className="stack" {...evidence.drop_target}>
      <Form className="card composer" action={action}>
        {children}
        <WorkspaceField choice={workspace} />
        <EvidenceField choice={evidence} />
        <LiveSourcesField {...live.field} />
        <div className="row">
          <ModelButton
            label="Model"
            unset="Usual model"
            value={model}
            onChange={(model) => change({ model })}
          />
          <Select
            label="Mode"
            unset="Usual mode"
            options={MODES}
            value={mode}
            onChange={(mode) => change({ mode })}
          />
          <Select
            label="Budget"
            unset="Usual budget"
            options={BUDGET_NAMES}
            value={budget}
            onChange={(budget) => change({ budget })}
          />
          <button className="button primary push">
            {label} <ArrowRight aria-hidden />
          </button>
        </div>
      </Form>
      {isRefusal(action.error, 'model_required') ? (
        <Notice tone="bad">
          This workspace has no model yet. Choose one above for this run, or in
          its settings for all. <code>offline</code> needs no key.
        </Notice>
      ) : (
        <Fault error={action.error} />
      )}
    </div>
  );
}
