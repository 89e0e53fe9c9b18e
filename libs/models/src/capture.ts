import type { Bodies, ModelOutcome } from '@inquest/contracts';
import { secretsOf } from './faults/explain';
import type { Connection, Wire } from './provider';

/** A shorter key is a stand-in for a local server, such as `none`, and also an ordinary word. */
const MIN_SECRET_CHARACTERS = 8;

/** The bodies without credentials, or nothing if the request was never composed. */
export function bodiesOf(
  { sent, status, received }: Wire,
  outcome: ModelOutcome,
  connection: Connection | undefined,
): Bodies | undefined {
  if (sent === undefined) return undefined;
  const hide = (body: string) =>
    secretsOf(connection)
      .filter((secret) => secret.length >= MIN_SECRET_CHARACTERS)
      .reduce((text, secret) => text.replaceAll(secret, '[MASKED]'), body);
  // A rejected key is often echoed in part, which no exact match would find.
  const mayEchoKey = outcome.kind === 'fault' && outcome.cause === 'bad_key';
  return {
    sent: hide(sent),
    status: status ?? null,
    received: received === undefined || mayEchoKey ? null : hide(received),
  };
}
