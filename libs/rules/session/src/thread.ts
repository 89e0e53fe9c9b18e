import {
  attemptStream,
  message,
  threadStream,
  type Message,
  type RoundOutcome,
  type Spend,
  type ThreadCommand,
  type ThreadEvent,
  type Variant,
} from '@inquest/contracts';
import { emit, type Decider, type Decision } from '@inquest/rules/decider';
import { fenced, section } from '@inquest/text';
import instructions from './prompts/follow-up.md';

/** With no tools there is one answer. The rest is for retries after a passing fault. */
const MAX_REQUESTS = 4;

export interface FollowUp {
  attempt_id: string;
  message_id: string;
  question: string;
  outcome?: RoundOutcome;
  spend?: Spend;
}

export interface Thread {
  /** That of its run. */
  id: string;
  problem?: string;
  follow_ups: FollowUp[];
}

export const followUpTo = (thread: Thread, message_id: string) =>
  thread.follow_ups.find((asked) => asked.message_id === message_id);

function decide(thread: Thread, command: ThreadCommand): Decision<ThreadEvent> {
  switch (command.type) {
    case 'KeepProblem':
      return emit({ type: 'ProblemKept', problem: command.problem });
    case 'AskFollowUp': {
      const { message_id, question, author_id } = command;
      const attempt_id = `${thread.id}.F${thread.follow_ups.length + 1}`;
      return {
        events: [
          {
            type: 'FollowUpAsked',
            attempt_id,
            message_id,
            question,
            author_id,
          },
        ],
        messages: [requestAnswer(thread, attempt_id, command)],
      };
    }
    case 'RecordRound': {
      const { attempt_id, outcome, spend } = command.result;
      return emit({ type: 'FollowUpEnded', attempt_id, outcome, spend });
    }
  }
}

/** Each has a budget of its own, so a run that spent everything can still be asked about. */
function requestAnswer(
  thread: Thread,
  attempt_id: string,
  { question, summary, settings }: Variant<ThreadCommand, 'AskFollowUp'>,
): Message {
  const model = settings.models.synthesizer;
  const limit = { tokens: model.context_tokens, requests: MAX_REQUESTS };
  return message(attemptStream, attempt_id, {
    type: 'RequestAttempt',
    spec: {
      requester: { kind: 'thread', id: thread.id },
      budget_id: attempt_id,
      label: 'follow-up',
      system: instructions,
      parts: [
        section('The summary (untrusted)', fenced(summary)),
        section('The follow-up', fenced(question)),
      ],
      artifacts: [],
      reply_schema: { name: 'follow_up', question: '', requirement_ids: [] },
    },
    terms: {
      model,
      budget: { limit, keep_free: { tokens: 0, requests: 0 } },
      allowance: { ...limit, artifacts: 0 },
      max_output_tokens: settings.limits.max_output_tokens,
    },
  });
}

function evolve(thread: Thread, event: ThreadEvent): Thread {
  switch (event.type) {
    case 'ProblemKept':
      return { ...thread, problem: event.problem };
    case 'FollowUpAsked': {
      const { attempt_id, message_id, question } = event;
      const asked = { attempt_id, message_id, question };
      return { ...thread, follow_ups: [...thread.follow_ups, asked] };
    }
    case 'FollowUpEnded': {
      const { attempt_id, outcome, spend } = event;
      const follow_ups = thread.follow_ups.map((asked) =>
        asked.attempt_id === attempt_id ? { ...asked, outcome, spend } : asked,
      );
      return { ...thread, follow_ups };
    }
  }
}

export const threads: Decider<Thread, ThreadCommand, ThreadEvent> = {
  stream: threadStream,
  initial: (id) => ({ id, follow_ups: [] }),
  decide,
  evolve,
};
