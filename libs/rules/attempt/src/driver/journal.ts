import {
  Refused,
  type AttemptCommand,
  type SlotClaim,
} from '@inquest/contracts';
import { transition } from '@inquest/rules/decider';
import { attempts } from '../decider';
import { honours, type Attempt } from '../state';

type WithoutClaim<Command> = Command extends { claim: SlotClaim }
  ? Omit<Command, 'claim'>
  : never;
export type Entry = WithoutClaim<AttemptCommand>;

/**
 * One claim's view of an attempt. What costs nothing to do again, such as a file read, is only
 * noted, and is saved with the next entry that must not be lost.
 */
export class Journal {
  private unsaved: AttemptCommand[] = [];

  constructor(
    public attempt: Attempt,
    private readonly claim: SlotClaim,
    private readonly now: () => number,
    private readonly append: (commands: AttemptCommand[]) => Promise<Attempt>,
  ) {}

  get isOurs(): boolean {
    return honours(this.attempt, this.claim);
  }

  note(entry: Entry): void {
    const command = { ...entry, claim: this.claim };
    const next = transition(attempts, this.attempt, [command], this.now());
    if ('refusal' in next) throw new Refused(next.refusal);
    this.attempt = next.state;
    this.unsaved.push(command);
  }

  async save(entry?: Entry): Promise<void> {
    if (entry) this.note(entry);
    if (this.unsaved.length === 0) return;
    this.attempt = await this.append(this.unsaved);
    this.unsaved = [];
  }
}
