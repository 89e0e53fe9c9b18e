import {
  attemptStream,
  type AttemptCommand,
  type AttemptEvent,
} from '@inquest/contracts';
import type { Decider } from '@inquest/rules/decider';
import { decideAttempt } from './decide';
import { evolveAttempt, newAttempt } from './evolve';
import { reactToAttempt } from './react';
import type { Attempt } from './state';

export const attempts: Decider<Attempt, AttemptCommand, AttemptEvent> = {
  stream: attemptStream,
  initial: newAttempt,
  opens: 'RequestAttempt',
  decide: decideAttempt,
  evolve: evolveAttempt,
  react: reactToAttempt,
};
