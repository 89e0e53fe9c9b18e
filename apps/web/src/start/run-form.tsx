import {
  BUDGET_NAMES,
  MODES,
  type ChallengeBody,
  type ChosenSettings,
  type RunView,
} from '@inquest/contracts';
import { useMutation } from '@tanstack/react-query';
import { ArrowRight } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { isRefusal, useGateway } from '../access/gateway';
import { useStored } from '../browser/storage';
import { Form } from '../design/form';
import { Fault, Notice } from '../design/notice';
import { Select } from '../design/select';
import { ModelButton } from '../settings/model-button';
import { useWorkspaceChoice, WorkspaceField } from './workspace-field';

interface Props {
  label: string;
  start: (choices: ChallengeBody) => Promise<RunView>;
  onStarted: (run: RunView) => void;
  children?: ReactNode;
}

/** Where a run reads, and with what. Whatever is left unset comes from the workspace's settings. */
export function RunForm({ label, start, onStarted, children }: Props) {
  const { profile_id } = useGateway();
  const [model, setModel] = useStored('model');
  const [settings, setSettings] = useState<ChosenSettings>({});
  const workspace = useWorkspaceChoice();
  const action = useMutation({
    mutationFn: async () =>
      start({
        ...settings,
        workspace_id: await workspace.resolve(),
        model: model || undefined,
        profile_id,
      }),
    onSuccess: (run) => onStarted(run),
  });

  return (
    <>
      <Form className="card composer" action={action}>
        {children}
        <WorkspaceField choice={workspace} />
        <div className="row">
          <ModelButton
            label="Model"
            unset="Usual model"
            value={model || undefined}
            onChange={(chosen = '') => setModel(chosen)}
          />
          <Select
            label="Mode"
            unset="Usual mode"
            options={MODES}
            value={settings.mode}
            onChange={(mode) => setSettings({ ...settings, mode })}
          />
          <Select
            label="Budget"
            unset="Usual budget"
            options={BUDGET_NAMES}
            value={settings.budget}
            onChange={(budget) => setSettings({ ...settings, budget })}
          />
          <button className="button primary push">
            {label} <ArrowRight aria-hidden />
          </button>
        </div>
      </Form>
      {isRefusal(action.error, 'model_required') ? (
        <Notice tone="bad">
          This workspace has no model yet. Choose one above;{' '}
          <code>offline</code> needs no key.
        </Notice>
      ) : (
        <Fault error={action.error} />
      )}
    </>
  );
}
