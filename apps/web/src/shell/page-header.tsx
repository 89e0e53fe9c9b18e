import { abridge, printable } from '@inquest/text';
import type { ReactNode } from 'react';

const TITLE_CHARACTERS = 180;

interface Props {
  kind: string;
  id: string;
  title: string;
  /** Short facts, shown in a row under the title. */
  children?: ReactNode;
  actions?: ReactNode;
}

export function PageHeader({ kind, id, title, children, actions }: Props) {
  const heading = printable(abridge(title, TITLE_CHARACTERS));
  return (
    <header className="page-header">
      <title>{`${abridge(heading, 60)} · inquest`}</title>
      <div>
        <p className="eyebrow">
          {kind} <span className="id">{id}</span>
        </p>
        <h1>{heading}</h1>
        {heading !== title.trim() && (
          <details>
            <summary>The whole text</summary>
            <pre>{printable(title)}</pre>
          </details>
        )}
        {children && <div className="facts">{children}</div>}
      </div>
      {actions}
    </header>
  );
}
