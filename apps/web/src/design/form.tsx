import type { KeyboardEvent, ReactNode } from 'react';

interface Props {
  action: { mutate(): void; isPending: boolean };
  className?: string;
  children: ReactNode;
}

/** Sends once, however often it is submitted. In a text area, Cmd or Ctrl+Enter submits. */
export function Form({ action, className, children }: Props) {
  return (
    <form
      className={className}
      aria-busy={action.isPending}
      onKeyDown={submitOnChord}
      onSubmit={(event) => {
        event.preventDefault();
        if (!action.isPending) action.mutate();
      }}
    >
      {children}
    </form>
  );
}

function submitOnChord(event: KeyboardEvent<HTMLFormElement>) {
  const isChord = event.key === 'Enter' && (event.metaKey || event.ctrlKey);
  if (isChord && event.target instanceof HTMLTextAreaElement)
    event.currentTarget.requestSubmit();
}
