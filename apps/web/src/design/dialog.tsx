import { X } from 'lucide-react';
import { useEffect, useRef, type ReactNode } from 'react';

interface Props {
  title: string;
  /** Along the right edge, at full height. */
  sheet?: boolean;
  onClose: () => void;
  children: ReactNode;
}

/** The browser's own modal dialog, which holds the focus, closes on Escape and gives the focus back. */
export function Dialog({ title, sheet, onClose, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => {
    const opener = document.activeElement;
    dialog.current?.showModal();
    // It does not give the focus back when it is removed while open.
    return () => void (opener instanceof HTMLElement && opener.focus());
  }, []);

  return (
    <dialog
      ref={dialog}
      className={sheet ? 'sheet' : undefined}
      aria-label={title}
      closedby="any"
      // React bubbles this event, also from a dialog within.
      onClose={({ target }) => target === dialog.current && onClose()}
    >
      <div className="stack">
        <h2>{title}</h2>
        {children}
      </div>
      <button
        type="button"
        className="button quiet close"
        aria-label="Close"
        onClick={onClose}
      >
        <X aria-hidden />
      </button>
    </dialog>
  );
}
