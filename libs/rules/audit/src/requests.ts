import type { AttemptEvent, Variant } from '@inquest/contracts';
import { breach, type Breaches, type Logged } from './log';

type Sending = Variant<AttemptEvent, 'RequestSending'>;

/** A request is sent once. The next one asks something new, retries a fault, or was asked for. */
export function* auditRequests(attempt: Logged<AttemptEvent>[]): Breaches {
  const sent = new Set<string>();
  /** Has no outcome, and the requester has not asked to go on regardless. */
  let unknown: Sending | undefined;
  /** Has its reply, and the conversation has gained nothing else since. */
  let answered: Sending | undefined;

  for (const entry of attempt) {
    const { event } = entry;
    switch (event.type) {
      case 'RequestSending': {
        const { request_id } = event;
        if (sent.has(request_id))
          yield breach('sent_once', entry, `${request_id} was sent again.`);
        else if (answered && answered.hurried === event.hurried) {
          const message = `${request_id} repeats ${answered.request_id}, which had its reply.`;
          yield breach('sent_once', entry, message);
        } else if (unknown) {
          const message = `${request_id} followed ${unknown.request_id}, whose outcome is unknown, unasked.`;
          yield breach('consent_to_resend', entry, message);
        }
        sent.add(request_id);
        [unknown, answered] = [event, undefined];
        break;
      }
      case 'RequestReturned':
        if (event.request_id !== unknown?.request_id) break;
        if (event.outcome.kind === 'reply') answered = unknown;
        unknown = undefined;
        break;
      case 'ToolsRan':
        answered = undefined;
        break;
      case 'AttemptResumed':
        unknown = undefined;
        if (event.remark !== undefined) answered = undefined;
        break;
      default:
    }
  }
}
