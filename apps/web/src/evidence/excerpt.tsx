import type { Artifact } from '@inquest/contracts';
import { ORIGIN_WORDING, placeOf } from '@inquest/rules/evidence';
import { printable } from '@inquest/text';
import { useQuery } from '@tanstack/react-query';
import { useGateway } from '../access/gateway';
import { Badge } from '../design/badge';
import { Loaded } from '../design/loaded';
import type { ShownCitation } from './context';
import { highlight } from './highlight';

interface Props {
  run_id: string;
  citation: ShownCitation;
  as_of: string;
}

export function Excerpt({ run_id, citation, as_of }: Props) {
  const { client } = useGateway();
  const artifact = useQuery({
    queryKey: ['artifact', run_id, citation.artifact_id],
    queryFn: () => client.artifacts.get(run_id, citation.artifact_id),
    staleTime: Infinity,
  });
  return (
    <figure className="excerpt">
      <figcaption>
        <div className="row">
          <code>{printable(placeOf(citation))}</code>
          <Badge status={citation.status} />
          {citation.url && (
            <a href={citation.url} target="_blank" rel="noreferrer">
              Open in the repository
            </a>
          )}
        </div>
        <p className="hint">
          Checked {as_of}:{' '}
          {citation.status === 'current'
            ? 'unchanged'
            : ORIGIN_WORDING[citation.kind][citation.status]}
          . Below is what the agent read.
        </p>
      </figcaption>
      {/* A challenge's evidence outlives its run. */}
      {artifact.error && <pre>{printable(citation.quote)}</pre>}
      <Loaded query={artifact}>
        {(read) => <Lines artifact={read} citation={citation} />}
      </Loaded>
    </figure>
  );
}

function scrollToQuote(lines: HTMLElement | null) {
  const quote = lines?.querySelector<HTMLElement>('.quoted');
  if (lines && quote)
    lines.scrollTop = quote.offsetTop - lines.clientHeight / 3;
}

const Lines = (props: { artifact: Artifact; citation: ShownCitation }) => (
  <div className="lines" tabIndex={0} ref={scrollToQuote}>
    {highlight(props.artifact, props.citation).map(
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
  </div>
);
