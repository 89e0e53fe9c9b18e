import { fragmentOf, type RecentQuery, type Summary } from '@inquest/contracts';
import { keepPreviousData, useInfiniteQuery } from '@tanstack/react-query';
import { Lightbulb, Network } from 'lucide-react';
import { useState } from 'react';
import { useGateway } from '../access/gateway';
import { Badge } from '../design/badge';
import { Loaded } from '../design/loaded';
import { More, PAGED } from '../design/more';
import { Empty } from '../design/notice';
import { Segmented } from '../design/segmented';
import { Select } from '../design/select';
import { ConnectionNotice } from '../live/connection-notice';
import { Line } from '../text/line';
import { moment } from '../text/words';

const REFRESH_MS = 5000;

const KINDS = [
  [undefined, 'All'],
  ['run', 'Runs'],
  ['investigation', 'Investigations'],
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
  const [text, setText] = useState('');
  const [kind, setKind] = useState<RecentQuery['kind']>();
  const [phase, setPhase] = useState<RecentQuery['phase']>();
  const filter = { q: text.trim() || undefined, kind, phase };
  const list = useInfiniteQuery({
    queryKey: ['recent', filter],
    queryFn: ({ pageParam: cursor }) =>
      client.recent.list({ ...filter, cursor }),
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
          label="Kind"
          options={KINDS}
          value={kind}
          onChange={setKind}
        />
        <Select
          label="State"
          unset="Any state"
          options={PHASES}
          value={phase}
          onChange={setPhase}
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
            <NothingFound is_filtered={Object.values(filter).some(Boolean)} />
          )
        }
      </Loaded>
      <More of={list} />
    </section>
  );
}

function Row({ item }: { item: Summary }) {
  const isRun = 'session_id' in item;
  const Icon = isRun ? Network : Lightbulb;
  return (
    <li>
      <a href={fragmentOf(isRun ? 'runs' : 'investigations', item.id)}>
        <Icon aria-hidden />
        <span className="question">
          <Line text={item.question} />
          <span className="hint">
            {isRun ? 'Run' : 'Investigation'} · {moment(item.updated_at)}
          </span>
        </span>
        <Badge status={item.phase} />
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
