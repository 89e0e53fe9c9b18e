import { sentenceCase } from '../text/words';

interface Props<Value> {
  label: string;
  options: readonly Value[];
  /** What it means to choose nothing. */
  unset: string;
  value?: Value;
  onChange: (value?: Value) => void;
}

export function Select<Value extends string>(props: Props<Value>) {
  const { label, options, unset, value, onChange } = props;
  return (
    <select
      aria-label={label}
      value={value ?? ''}
      onChange={({ target }) =>
        onChange(options.find((option) => option === target.value))
      }
    >
      <option value="">{unset}</option>
      {options.map((option) => (
        <option key={option} value={option}>
          {sentenceCase(option)}
        </option>
      ))}
    </select>
  );
}
