import {
  BUDGET_NAMES,
  fragmentOf,
  MODES,
  type ChosenSettings,
} from '@inquest/contracts';
import { useMutation } from '@tanstack/react-query';
import { ArrowRight } from 'lucide-react';
import { useState } from 'react';
import { isRefusal, useGateway } from '../access/gateway';
import { goTo } from '../browser/route';
import { useStored } from '../browser/storage';
import { Form } from '../design/form';
import { Fault, Notice } from '../design/notice';
import { Select } from '../design/select';
import { ModelButton } from '../settings/model-button';
import { useWorkspaceChoice, WorkspaceField } from './workspace-field';

export function StartForm() {
  const { client, profile_id } = useGateway();
  const [problem, setProblem] = useStored('draft.problem');
  const [model, setModel] = useStored('model');
  const [settings, setSettings] = useState<ChosenSettings>({});
  const workspace = useWorkspaceChoice();
  const start = useMutation({
    mutationFn: async () =>
      client.runs.start({
        ...settings,
        workspace_id: await workspace.resolve(),
        problem,
        model: model || undefined,
        profile_id,
      }),
    onSuccess({ id }) {
      setProblem('');
      goTo(fragmentOf('runs', id));
    },
  });

  return (
    <section className="stack" aria-label="Start a run">
      <div className="welcome">
        <h1>What do you want to find out?</h1>
        <p className="muted">
          Agents read the code, and every quote that they rely on is checked.
        </p>
      </div>
      <Form className="card composer" action={start}>
        <textarea
          aria-label="Problem"
          placeholder="Why do checkouts time out?"
          required
          value={problem}
          onChange={({ target }) => setProblem(target.value)}
        />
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
            Start run <ArrowRight aria-hidden />
          </button>
        </div>
      </Form>
      {isRefusal(start.error, 'model_required') ? (
        <Notice tone="bad">
          This workspace has no model yet. Choose one above;{' '}
          <code>offline</code> needs no key.
        </Notice>
      ) : (
        <Fault error={start.error} />
      )}
    </section>
  );
}
