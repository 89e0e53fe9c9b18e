import { LooseBoolean } from '@inquest/contracts';
import { admitFields, type Admitted } from '@inquest/secrets';
import { parseMessage } from './parse';

/** A request's body, a chat message or an alert, as it may be stored. */
export const admitIncoming = <Input extends object>(
  input: Input,
  pause?: () => Promise<void>,
): Promise<Admitted<Input>> =>
  admitFields(input, { no_mask: asksNoMask(input) }, pause);

/** With the field, or with the flag of a slash command. */
function asksNoMask({ no_mask, text }: { no_mask?: unknown; text?: unknown }) {
  if (LooseBoolean.safeParse(no_mask).data) return true;
  const said = typeof text === 'string' ? parseMessage(text) : undefined;
  return said?.kind === 'step' && said.step.no_mask;
}
