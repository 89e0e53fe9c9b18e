import {
  BUDGET_NAMES,
  LIMIT_NAMES,
  MODES,
  ON_UNKNOWN,
  ROLES,
  rolesOf,
  THINKING_MODES,
  type ChosenSettings,
} from '@inquest/contracts';
import { RUN_THINKING_MODE } from '@inquest/rules/workspace';
import { useState, type ReactNode } from 'react';
import { useGateway } from '../access/gateway';
import { Form } from '../design/form';
import { Fault } from '../design/notice';
import { Select } from '../design/select';
import { sentenceCase } from '../text/words';
import { Conflict } from './conflict';
import { LimitField } from './limit-field';
import { LiveSourcesField } from './live-sources-field';
import { ModelButton } from './model-button';
import { ModelPicker } from './model-picker';
import { useDraft, type Stored } from './use-draft';

interface GroupProps {
  settings: ChosenSettings;
  change: (change: ChosenSettings) => void;
}

/** Asks for one model first, and then shows the roles and limits for review. */
export function SettingsForm(stored: Stored) {
  const { can_write } = useGateway();
  const draft = useDraft(stored);
  const { settings, change, save } = draft;
  const [discards, setDiscards] = useState(0);

  if (can_write && !draft.is_draft && Object.keys(settings).length === 0) {
    return (
      <section className="card padded stack" aria-label="Choose a model">
        <h2>Choose a model</h2>
        <p className="muted">It serves every role, until you say otherwise.</p>
        <ModelPicker onConfirm={(model) => change({ model })} />
      </section>
    );
  }
  return (
    <Form action={save}>
      <fieldset ref={takeLostFocus} className="stack" disabled={!can_write}>
        <Models settings={settings} change={change} />
        <Conduct settings={settings} change={change}>
          <LiveSourcesField
            workspace_id={stored.id}
            value={settings.live}
            onChange={(live) => change({ live })}
          />
        </Conduct>
        <Group key={discards} title="Limits">
          {LIMIT_NAMES.map((name) => (
            <LimitField
              key={name}
              name={name}
              budget={settings.budget}
              value={settings.limits?.[name]}
              onChange={(value) =>
                change({ limits: { ...settings.limits, [name]: value } })
              }
            />
          ))}
        </Group>
        <div className="card save-bar">
          <Conflict
            differences={draft.differences}
            settings={settings}
            change={change}
          />
          <Fault error={draft.error} />
          <span className="muted" role="status">
            {draft.status}
          </span>
          <button
            type="button"
            className="button quiet push"
            aria-disabled={!draft.is_draft}
            onClick={() => {
              draft.discard();
              setDiscards(discards + 1);
            }}
          >
            Discard
          </button>
          <button className="button primary">Save</button>
        </div>
      </fieldset>
    </Form>
  );
}

/** Choosing the first model removes the picker, and the keyboard's place with it. */
function takeLostFocus(fields: HTMLElement | null) {
  if (document.activeElement === document.body)
    fields?.querySelector('button')?.focus();
}

/** Saving checks every model that is named, so a role that has one is shown in any mode. */
const rolesShown = ({ mode = 'standard', models }: ChosenSettings) =>
  ROLES.filter((role) => rolesOf(mode).includes(role) || models?.[role]);

const Group = ({ title, children }: { title: string; children: ReactNode }) => (
  <section className="card padded stack" aria-label={title}>
    <h2>{title}</h2>
    <div className="fields">{children}</div>
  </section>
);

const Field = ({ label, children }: { label: string; children: ReactNode }) => (
  <div className="field">
    {label}
    {children}
  </div>
);

const Models = ({ settings, change }: GroupProps) => (
  <Group title="Models">
    <Field label="Every role">
      <ModelButton
        label="Every role"
        unset="The default model"
        value={settings.model}
        onChange={(model) => change({ model })}
      />
    </Field>
    {rolesShown(settings).map((role) => (
      <Field
        key={role}
        label={
          role === 'alternative'
            ? 'Alternative, in quality mode'
            : sentenceCase(role)
        }
      >
        <ModelButton
          label={sentenceCase(role)}
          unset={role === 'alternative' ? 'As the solver' : 'As every role'}
          value={settings.models?.[role]}
          onChange={(model) =>
            change({ models: { ...settings.models, [role]: model } })
          }
        />
      </Field>
    ))}
  </Group>
);

const CHOICES = [
  ['mode', 'Mode', MODES, 'standard'],
  ['thinking_mode', 'Thinking', THINKING_MODES, RUN_THINKING_MODE],
  ['budget', 'Budget', BUDGET_NAMES, 'to suit the model'],
  ['on_unknown', 'Lost request (a retry may cost twice)', ON_UNKNOWN, 'pause'],
] as const;

const Conduct = ({
  settings,
  change,
  children,
}: GroupProps & { children: ReactNode }) => (
  <Group title="How runs go">
    {CHOICES.map(([name, label, options, usual]) => (
      <Field key={name} label={label}>
        <Select
          label={label}
          unset={`Not set: ${usual}`}
          options={options}
          value={settings[name]}
          onChange={(value) => change({ [name]: value })}
        />
      </Field>
    ))}
    {children}
  </Group>
);
