import type { Artifact } from '@inquest/contracts';
import { printable } from '@inquest/text';
import type { ReactNode } from 'react';
import type { ShownCitation } from './context';
import { diffRows } from './diff-rows';
import { highlight } from './highlight';

interface Props {
  artifact: Artifact;
  citation: ShownCitation;
}

export const FileLines = ({ artifact, citation }: Props) => (
  <Scroller className="lines">
    {highlight(artifact, citation).map(
      ({ number, before, quoted, after }, index) => (
        <div
          key={index}
          className={quoted === undefined ? undefined : 'quoted'}
        >
          <span className="number">{number}</span>
          <span>
            {printable(before)}
            {quoted && <mark>{printable(quoted)}</mark>}
            {printable(after)}
          </span>
        </div>
      ),
    )}
  </Scroller>
);

const SIGNS: Record<string, string | undefined> = { added: '+', removed: '-' };

export const DiffLines = ({ artifact, citation }: Props) => (
  <Scroller className="lines diff">
    {diffRows(artifact, citation).map(
      ({ kind, text, number, is_cited }, index) => (
        <div
          key={index}
          data-row={kind}
          className={is_cited ? 'quoted' : undefined}
        >
          <span className="number">{number}</span>
          <span>{SIGNS[kind]}</span>
          <span>
            {is_cited ? <mark>{printable(text)}</mark> : printable(text)}
          </span>
        </div>
      ),
    )}
  </Scroller>
);

const Scroller = (props: { className: string; children: ReactNode }) => (
  <div {...props} tabIndex={0} ref={scrollToQuote} />
);

function scrollToQuote(lines: HTMLElement | null) {
  const quote = lines?.querySelector<HTMLElement>('.quoted');
  if (lines && quote)
    lines.scrollTop = quote.offsetTop - lines.clientHeight / 3;
}
