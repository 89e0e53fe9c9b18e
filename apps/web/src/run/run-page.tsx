import type { RunEventView } from '@inquest/client';
import type { RunView } from '@inquest/contracts';
import { useState } from 'react';
import { useGateway } from '../access/gateway';
import { Comparison } from '../comparison/comparison';
import { Badge } from '../design/badge';
import { Loaded } from '../design/loaded';
import { Segmented } from '../design/segmented';
import { ConnectionNotice } from '../live/connection-notice';
import { useLive } from '../live/use-live';
import { Matrices } from '../quality/matrices';
import { Report } from '../report/report';
import { Agents } from './agents';
import { Budget } from './budget';
import { FollowUp } from './follow-up';
import { Graph } from './graph/graph';
import { NodePanel } from './node/node-panel';
import { EventLog } from './replay/event-log';
import { ReplayBar } from './replay/replay-bar';
import { useReplay } from './replay/use-replay';
import { RunHeader } from './run-header';
import { Inputs } from './steering/inputs';
import { PauseCard } from './steering/pause-card';
import { Warnings } from './warnings';

const PANELS = [
  ['node', 'Node'],
  ['events', 'Events'],
] as const;

export function RunPage({ id }: { id: string }) {
  const { client } = useGateway();
  const { query, events } = useLive(client.runs, id, ({ report }) => !!report);
  return (
    <Loaded query={query}>
      {(latest) => <Run latest={latest} events={events} error={query.error} />}
    </Loaded>
  );
}

interface Props {
  latest: RunView;
  events: RunEventView[];
  error: Error | null;
}

/** All but the controls is drawn from `run`, the version that the slider chooses. */
function Run({ latest, events, error }: Props) {
  const replay = useReplay(latest);
  const { run } = replay;
  const [chosen_id, setChosenId] = useState<string>();
  const [panel, setPanel] = useState<'node' | 'events'>('node');
  const node = run?.nodes.find(({ id }) => id === chosen_id) ?? run?.nodes[0];
  const is_past = run !== latest;

  return (
    <>
      <RunHeader run={run} latest={latest} />
      <ConnectionNotice error={error} />
      <Warnings run_id={latest.id} />
      {!is_past && <PauseCard run={latest} />}
      {run && <Inputs inputs={run.inputs} />}
      {run && <Budget run={run} />}
      {!is_past && <Agents run={latest} />}
      <div className="card workbench">
        <div className="canvas">
          <Loaded
            query={{ data: run, error: replay.error, refetch: replay.retry }}
          >
            {({ nodes, phase }) => (
              <Graph
                nodes={nodes}
                all_nodes={latest.nodes}
                chosen_id={node?.id}
                is_moving={phase === 'running' && !error}
                onChoose={(id) => {
                  setChosenId(id);
                  setPanel('node');
                }}
              />
            )}
          </Loaded>
          <ReplayBar
            replay={replay}
            events={events}
            now={!latest.report && <Liveness error={error} />}
          />
        </div>
        <aside className="inspector" aria-label="Inspector">
          <Segmented
            label="Panel"
            options={PANELS}
            value={panel}
            onChange={setPanel}
          />
          {panel === 'events' && <EventLog replay={replay} events={events} />}
          {panel === 'node' && run && node && (
            <NodePanel key={node.id} run={run} node={node} is_past={is_past} />
          )}
        </aside>
      </div>
      <Comparison run_id={latest.id} />
      {run?.report && <Report report={run.report} />}
      {run?.report && <FollowUp run_id={run.id} />}
      {run && (
        <Matrices matrices={run.nodes.flatMap(({ matrix }) => matrix ?? [])} />
      )}
    </>
  );
}

const Liveness = ({ error }: Pick<Props, 'error'>) =>
  error ? <Badge status="out_of_touch" /> : <span className="live">Live</span>;
