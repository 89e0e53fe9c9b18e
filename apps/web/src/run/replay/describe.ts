import type { RunEventView } from '@inquest/client';
import type { TaskName } from '@inquest/contracts';
import { abridge, counted } from '@inquest/text';
import { sentenceCase } from '../../text/words';

export const DOING: Record<TaskName, string> = {
  plan: 'plans',
  review_plan: 'reviews the plan',
  solve: 'solves',
  solve_alternative: 'drafts another',
  compose: 'combines the answers',
  verify: 'checks the answer',
  compare: 'marks the candidates',
  correct: 'corrects',
};

/** An event in a few words. Most say enough by their name. */
export function describe(event: RunEventView): string {
  const node = 'node_id' in event.data ? `${event.data.node_id}: ` : '';
  return abridge(node + happening(event), 200);
}

function happening({ type, data }: RunEventView): string {
  switch (type) {
    case 'RequirementsListed':
      return `${counted(data.requirements.length, 'requirement')} listed`;
    case 'JobDispatched':
      return `Job ${data.job_id} ${DOING[data.task]}`;
    case 'JobReturned':
      return `Job ${data.job_id} returned, ${counted(data.spend.tokens, 'token')}`;
    case 'JobWaiting':
      return `Job ${data.job_id} waits to try again. ${data.reason}`;
    case 'ReplyRejected':
      return `Reply of ${data.job_id} rejected. ${data.fault}`;
    case 'SplitApproved':
      return `Split into ${data.child_ids.join(', ')}`;
    case 'CandidateReviewed':
      return `Critic’s verdict is ${data.review.verdict.replace('_', ' ')}`;
    case 'NodeReplanned':
    case 'NodeLeftUnresolved':
      return `${sentenceCase(type)}. ${data.reason}`;
    default:
      return sentenceCase(type);
  }
}
