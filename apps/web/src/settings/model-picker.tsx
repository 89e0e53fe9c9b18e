import type { ModelCatalog } from '@inquest/contracts';
import { useQuery } from '@tanstack/react-query';
import { useId, useState, type KeyboardEvent } from 'react';
import { useGateway } from '../access/gateway';
import { Fault } from '../design/notice';
import { Line } from '../text/line';
import { modelOptions, optionFor } from './model-options';

const CHORD = navigator.userAgent.includes('Mac') ? '⌘' : 'Ctrl+';

const keepInView = (option: HTMLElement | null) =>
  option?.scrollIntoView({ block: 'nearest' });

interface Props {
  /** Offered first, as the way to choose no model. */
  unset?: string;
  onConfirm: (model?: string) => void;
}

export function ModelPicker({ unset, onConfirm }: Props) {
  const { client, profile_id } = useGateway();
  const catalog = useQuery({
    queryKey: ['models', profile_id],
    queryFn: () => client.models.list({ profile_id }),
  });
  const list_id = useId();
  const [search, setSearch] = useState('');
  const [picked, setPicked] = useState(0);
  const options = modelOptions(catalog.data?.items ?? [], search, unset);

  function onKeyDown(event: KeyboardEvent) {
    if (event.nativeEvent.isComposing) return;
    const index = optionFor(event, picked);
    if (index === undefined && event.key !== 'Enter') return;
    event.preventDefault();
    const option = options[index ?? picked];
    if (!option) return;
    if (index === undefined) onConfirm(option.model);
    else setPicked(index);
  }

  return (
    <div className="stack">
      <input
        role="combobox"
        aria-label="Search models"
        aria-expanded={options.length > 0}
        aria-controls={list_id}
        aria-activedescendant={options[picked] && `${list_id}-${picked}`}
        placeholder="Search, or type CONNECTION:MODEL"
        autoFocus
        autoComplete="off"
        spellCheck={false}
        value={search}
        onKeyDown={onKeyDown}
        onChange={({ target }) => {
          setSearch(target.value);
          setPicked(0);
        }}
      />
      <Fault error={catalog.error} />
      <ul
        id={list_id}
        className="models"
        role="listbox"
        aria-label="Models"
        tabIndex={-1}
        hidden={options.length === 0}
      >
        {options.map(({ model, label, note }, index) => (
          <li
            key={label}
            id={`${list_id}-${index}`}
            role="option"
            aria-selected={index === picked}
            ref={index === picked ? keepInView : undefined}
            onClick={() => onConfirm(model)}
          >
            <span>{label}</span>
            <span className="hint push">{note}</span>
            {index < 9 && <kbd>{`${CHORD}${index + 1}`}</kbd>}
          </li>
        ))}
      </ul>
      <p className="hint">
        {catalog.isPending
          ? 'Asking each connection for its models…'
          : options.length > 0
            ? `${CHORD}1–9 or the arrows pick. Enter confirms.`
            : 'No model matches. Type a whole name, such as ollama:llama3:8b.'}
      </p>
      {catalog.data && <Missing connections={catalog.data.connections} />}
    </div>
  );
}

const Missing = ({ connections }: Pick<ModelCatalog, 'connections'>) => (
  <details>
    <summary>Is your model missing?</summary>
    <ul className="bullets hint">
      {connections.map(
        ({ name, ready, detail }) =>
          !ready && (
            <li key={name}>
              <strong>{name}:</strong> <Line text={detail} />
            </li>
          ),
      )}
    </ul>
  </details>
);
