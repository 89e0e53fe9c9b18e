import { fragmentOf, type InvestigationView } from '@inquest/contracts';
import { counted } from '@inquest/text';
import { GitFork } from 'lucide-react';
import { useGateway } from '../access/gateway';
import { Badge } from '../design/badge';
import { Loaded } from '../design/loaded';
import { Notice } from '../design/notice';
import { ConnectionNotice } from '../live/connection-notice';
import { useLive } from '../live/use-live';
import { PageHeader } from '../shell/page-header';
import { Line } from '../text/line';
import { ChallengeButton, OpenChallenges } from './challenge';
import { ConfidenceChart } from './confidence-chart';
import { Hypotheses } from './hypotheses';
import { Steps } from './steps';

const SUGGESTIONS = {
  challenge: 'Challenge looks for evidence on each one.',
  fork: 'Fork from an earlier step, and try another way.',
  narrow: 'Narrow the question.',
  review: 'Ask for a review, with `--use-assistant-model`.',
};

export function InvestigationPage({ id }: { id: string }) {
  const { client } = useGateway();
  // A further step reopens one that has concluded, so none is ever over.
  const { query } = useLive(client.investigations, id, () => false);
  return (
    <Loaded query={query}>
      {(investigation) => (
        <>
          <Header investigation={investigation} />
          <ConnectionNotice error={query.error} />
          <OpenChallenges challenges={investigation.challenges} />
          <Advice advice={investigation.advice} />
          <div className="investigation">
            <div className="stack">
              <ConfidenceChart history={investigation.confidence_history} />
              <Hypotheses investigation={investigation} />
            </div>
            <Steps investigation={investigation} />
          </div>
        </>
      )}
    </Loaded>
  );
}

function Header({ investigation }: { investigation: InvestigationView }) {
  const { id, question, phase, steps, usage, forked_from } = investigation;
  return (
    <PageHeader
      kind={forked_from ? 'Fork of an investigation' : 'Investigation'}
      id={id}
      title={question}
      actions={<ChallengeButton investigation={investigation} />}
    >
      <Badge status={phase} />
      <span>{counted(steps.length, 'step')}</span>
      <span>{counted(investigation.files_checked.length, 'file')} checked</span>
      <span>{counted(usage.tokens, 'token')}</span>
      {forked_from && (
        <a href={fragmentOf('investigations', forked_from.id)}>
          <GitFork aria-hidden /> Forked at step {forked_from.at_step}
        </a>
      )}
    </PageHeader>
  );
}

function Advice({ advice }: Pick<InvestigationView, 'advice'>) {
  const { ready_to_conclude, stuck, reasons, notes, suggestion } = advice;
  if (ready_to_conclude)
    return (
      <Notice tone="good">
        <Line
          text={['Nothing stands in the way of a conclusion.', ...notes].join(
            ' ',
          )}
        />
      </Notice>
    );
  const next = suggestion ? [SUGGESTIONS[suggestion]] : [];
  return (
    <Notice tone={stuck ? 'warn' : 'plain'}>
      <strong>{stuck ? 'This looks stuck.' : 'Not ready to conclude.'}</strong>{' '}
      <Line text={[...reasons, ...next, ...notes].join(' ')} />
    </Notice>
  );
}
