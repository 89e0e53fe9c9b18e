import {
  BUDGETS,
  LIMITS,
  readQuantity,
  unitsOf,
  type ChosenSettings,
  type LimitName,
} from '@inquest/contracts';
import { thousands } from '@inquest/text';
import { useRef, useState } from 'react';
import { sentenceCase } from '../text/words';

interface Props {
  name: LimitName;
  budget: ChosenSettings['budget'];
  value?: number;
  onChange: (value?: number) => void;
}

/** Keeps what is typed as it is, and reads it as the command line does. */
export function LimitField({
  name,
  budget = 'default',
  value,
  onChange,
}: Props) {
  const { min, max, of } = LIMITS[name];
  const [typed, setTyped] = useState<{ text: string; gave?: number }>();
  const before = useRef(value);
  // A value that has changed from elsewhere replaces the text.
  const text = typed && typed.gave === value ? typed.text : String(value ?? '');
  const read = (text: string) =>
    readQuantity(text, LIMITS[name], unitsOf(name));
  const isBad = (text: string) =>
    text.trim() !== '' && read(text) === undefined;
  const fault = isBad(text)
    ? `Type a whole number from ${min} to ${thousands(max)}.`
    : '';

  return (
    <label className="field">
      {sentenceCase(of)}
      <input
        placeholder={thousands(BUDGETS[budget][name] ?? LIMITS[name].default)}
        aria-invalid={fault !== ''}
        ref={(input) => input?.setCustomValidity(fault)}
        value={text}
        onFocus={() => (before.current = value)}
        onChange={({ target: { value: text } }) => {
          // The valid start of a bad text, such as the 300 of `300x`, must not stay in the draft.
          const gave = isBad(text) ? before.current : read(text);
          setTyped({ text, gave });
          if (gave !== value) onChange(gave);
        }}
      />
      {fault && <span className="invalid">{fault}</span>}
    </label>
  );
}
