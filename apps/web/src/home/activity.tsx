import { fragmentOf, type Summary } from '@inquest/contracts';
import { keepPreviousData, useInfiniteQuery } from '@tanstack/react-query';
import { Lightbulb, Network } from 'lucide-react';
import { useGateway } from '../access/gateway';
import { useParameter } from '../browser/route';
import { Badge } from '../design/badge';
import { Loaded } from '../design/loaded';
import { More, PAGED } from '../design/more';
import { Empty } from '../design/notice';
import { Segmented } from '../design/segmented';
import { Select } from '../design/select';
import { ConnectionNotice } from '../live/connection-notice';
import { withinDeadline } from '../live/deadline';
import { shortNameOf, useWorkspaces } from '../start/use-workspaces';
import { Line } from '../text/line';
import { moment } from '../text/words';

const REFRESH_MS = 5000;

const VIEWS = [
  ['', 'All'],
  ['run', 'Runs'],
  ['investigation', 'Investigations'],
  ['unread', 'Unread'],
] as const;

const PHASES = [
  'running',
  'paused',
  'answered',
  'partial',
  'cancelled',
  'open',
  'concluded',
] as const;

export function Activity() {
  const { client } = useGateway();
  const [text, setText] = useParameter('q');
  const [view, setView] = useParameter('show');
  const [state, setState] = useParameter('state');
  const filter = {
    q: text.trim() || undefined,
    kind: (['run', 'investigation'] as const).find((kind) => kind === view),
    phase: PHASES.find((phase) => phase === state),
    unread: view === 'unread' || undefined,
  };
  const list = useInfiniteQuery({
    queryKey: ['recent', filter],
    queryFn: ({ pageParam: cursor, signal }) =>
      withinDeadline(
        (soon) => client.recent.list({ ...filter, cursor }, soon),
        signal,
      ),
    ...PAGED,
    select: ({ pages }) => pages.flatMap(({ items }) => items),
    placeholderData: keepPreviousData,
    refetchInterval: REFRESH_MS,
  });

  return (
    <section className="stack" aria-label="Activity">
      <div className="filters">
        <input
          type="search"
          aria-label="Search"
          placeholder="Search questions and ids"
          maxLength={200}
          value={text}
          onChange={({ target }) => setText(target.value)}
        />
        <Segmented
          label="Show"
          options={VIEWS}
          value={view}
          onChange={setView}
        />
        <Select
          label="State"
          unset="Any state"
          options={PHASES}
          value={filter.phase}
          onChange={setState}
        />
      </div>
      {list.data && <ConnectionNotice error={list.error} />}
      <Loaded query={list}>
        {(items) =>
          items.length > 0 ? (
            <ul className="card activity">
              {items.map((item) => (
                <Row key={item.id} item={item} />
              ))}
            </ul>
          ) : (
            !list.hasNextPage && (
              <NothingFound is_filtered={Object.values(filter).some(Boolean)} />
            )
          )
        }
      </Loaded>
      <More of={list} />
    </section>
  );
}

function Row({ item }: { item: Summary }) {
  const isRun = 'session_id' in item;
  const workspace = useWorkspaces().data?.find(
    ({ id }) => id === item.workspace_id,
  );
  const facts = [
    isRun ? 'Run' : 'Investigation',
    workspace && shortNameOf(workspace),
    moment(item.updated_at),
  ];
  const Icon = isRun ? Network : Lightbulb;
  return (
    <li>
      <a href={fragmentOf(isRun ? 'runs' : 'investigations', item.id)}>
        <Icon aria-hidden />
        <span className="question">
          <Line text={item.question} />
          <span className="hint">{facts.filter(Boolean).join(' · ')}</span>
        </span>
        <span className="row">
          {isRun && item.unread && <Badge status="unread" />}
          <Badge status={item.phase} />
        </span>
      </a>
    </li>
  );
}

const NothingFound = ({ is_filtered }: { is_filtered: boolean }) =>
  is_filtered ? (
    <Empty title="Nothing matches">Try fewer words, or clear a filter.</Empty>
  ) : (
    <Empty title="Nothing here yet">
      Start a run with <code>inquest plan</code>, or an investigation with{' '}
      <code>inquest thinkdeep</code>.
    </Empty>
  );
