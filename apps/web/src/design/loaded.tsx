import type { ReactNode } from 'react';
import { Fault } from './notice';

interface Props<Data> {
  query: { data?: Data; error: Error | null; refetch(): unknown };
  children: (data: Data) => ReactNode;
}

/** What was once loaded stays on the page, whatever becomes of a later request. */
export function Loaded<Data>({ query, children }: Props<Data>) {
  if (query.data !== undefined) return children(query.data);
  if (!query.error) return <p className="loading">Loading…</p>;
  return (
    <div className="failure">
      <Fault error={query.error} />
      <button className="button" onClick={() => query.refetch()}>
        Try again
      </button>
    </div>
  );
}
