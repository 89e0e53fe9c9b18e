import type {
  Destination,
  Idempotency,
  SessionMessageBody,
} from '@inquest/contracts';
import type { Situation } from '@inquest/rules/session';

/** One message, and what is known as it is handled. */
export interface Turn extends Situation {
  message_id: string;
  /** That of the run that the message starts or holds, if it does. */
  new_run_id: string;
  workspace_id: string;
  body: SessionMessageBody;
  /** A repeat is then not the author's doing. */
  is_relayed: boolean;
  destinations?: Destination[];
  idempotency?: Idempotency;
}
