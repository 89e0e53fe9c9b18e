import {
  BUDGETS,
  LIMITS,
  type ChosenSettings,
  type LimitName,
} from '@inquest/contracts';
import { thousands } from '@inquest/text';
import { useState } from 'react';
import { sentenceCase } from '../text/words';

interface Props {
  name: LimitName;
  budget: ChosenSettings['budget'];
  value?: number;
  onChange: (value?: number) => void;
}

/** Keeps what is typed as it is. Only a valid number, or none, reaches the draft. */
export function LimitField({
  name,
  budget = 'default',
  value,
  onChange,
}: Props) {
  const { min, max, of } = LIMITS[name];
  const [text, setText] = useState(String(value ?? ''));
  const read = (typed: string) => {
    if (!typed.trim()) return { value: undefined };
    const isWhole = /^\d+([,_ ]\d{3})*$/.test(typed.trim());
    const value = Number(typed.replace(/\D/g, ''));
    return isWhole && value >= min && value <= max ? { value } : undefined;
  };
  const fault = read(text)
    ? ''
    : `Type a whole number from ${min} to ${thousands(max)}.`;

  return (
    <label className="field">
      {sentenceCase(of)}
      <input
        inputMode="numeric"
        placeholder={thousands(BUDGETS[budget][name] ?? LIMITS[name].default)}
        aria-invalid={fault !== ''}
        ref={(input) => input?.setCustomValidity(fault)}
        value={text}
        onChange={({ target }) => {
          setText(target.value);
          const valid = read(target.value);
          if (valid) onChange(valid.value);
        }}
      />
      {fault && <span className="invalid">{fault}</span>}
    </label>
  );
}
