import type { Artifact } from '@inquest/contracts';
import { ORIGIN_WORDING, placeOf, shortCommit } from '@inquest/rules/evidence';
import { counted, printable } from '@inquest/text';
import { useQuery } from '@tanstack/react-query';
import { useGateway } from '../access/gateway';
import { Badge } from '../design/badge';
import { Loaded } from '../design/loaded';
import type { ShownCitation } from './context';
import { isDiff } from './diff-rows';
import { FoundLines } from './found-lines';
import { DiffLines, FileLines } from './lines';
import { QueryTable } from './query-table';
import { readQuery, readSearch } from './records';

interface Props {
  run_id: string;
  citation: ShownCitation;
  as_of: string;
}

export function Excerpt({ run_id, citation, as_of }: Props) {
  const { client } = useGateway();
  const { kind, status, commit, url, last_change } = citation;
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
          {commit && <span className="id">at {shortCommit(commit)}</span>}
          <Badge status={status} />
          {url && (
            <a href={url} target="_blank" rel="noreferrer">
              Open in the repository
            </a>
          )}
        </div>
        {last_change && (
          <p className="hint">
            Last changed in {shortCommit(last_change.commit)} on{' '}
            {last_change.date.slice(0, 10)}: {printable(last_change.subject)}
          </p>
        )}
        <p className="hint">
          Checked {as_of}:{' '}
          {status === 'current' ? 'unchanged' : ORIGIN_WORDING[kind][status]}.
          Below is what the agent read.
        </p>
      </figcaption>
      {/* A challenge's evidence outlives its run. */}
      {artifact.error && <pre>{printable(citation.quote)}</pre>}
      <Loaded query={artifact}>{(read) => inItsForm(read, citation)}</Loaded>
    </figure>
  );
}

function inItsForm(artifact: Artifact, citation: ShownCitation) {
  const { query, search, text } = artifact;
  if (query)
    return (
      <div className="stack record">
        <QueryTable sql={query.sql} {...readQuery(text)} />
        <FoundLines title="Example lines" lines={query.examples} />
      </div>
    );
  if (search) return <SearchHits {...readSearch(text)} />;
  const Lines = isDiff(artifact) ? DiffLines : FileLines;
  return <Lines artifact={artifact} citation={citation} />;
}

const SearchHits = ({ sought, notes, hits }: ReturnType<typeof readSearch>) => (
  <div className="stack record">
    {[sought, ...notes].map((line, index) => (
      <p key={index}>{printable(line)}</p>
    ))}
    <FoundLines title={counted(hits.length, 'hit')} lines={hits} />
  </div>
);
