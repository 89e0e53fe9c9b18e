import { Cpu } from 'lucide-react';
import { useState } from 'react';
import { Dialog } from '../design/dialog';
import { ModelPicker } from './model-picker';

interface Props {
  label: string;
  /** What it means to choose no model. */
  unset: string;
  value?: string;
  onChange: (model?: string) => void;
}

export function ModelButton({ label, unset, value, onChange }: Props) {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <button
        type="button"
        className="button model-button"
        aria-label={`${label}: ${value ?? unset}`}
        aria-haspopup="dialog"
        onClick={() => setOpen(true)}
      >
        <Cpu aria-hidden /> {value ?? unset}
      </button>
      {isOpen && (
        <Dialog title={label} onClose={() => setOpen(false)}>
          <ModelPicker
            unset={value && unset}
            onConfirm={(model) => {
              onChange(model);
              setOpen(false);
            }}
          />
        </Dialog>
      )}
    </>
  );
}
