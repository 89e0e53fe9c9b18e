import {
  addWorkspacesFlags,
  defineCommand,
  Flag,
  formatFlag,
} from '../../input/command';
import { addStartFlags, detachFlag, strictFlag } from '../plan/flags';
import type { ChallengeFlags } from './action';

/** The flags of `plan` that say what the problem is. */
const LEFT_OUT = ['file', 'continue', 'no-mask', 'postmortem'];

export const challenge = defineCommand('challenge', {
  summary: "Test an investigation's live hypotheses against the files",
  examples: [
    'challenge thinkdeep-7c21 --include app.log --since v2.3.0',
    'challenge thinkdeep-7c21 --workspace ~/shop --budget large',
  ],
})
  .argument('<id>', 'an id, or the start of one')
  .addOption(formatFlag())
  .addOption(detachFlag())
  .addOption(strictFlag())
  .addOption(
    new Flag('--idempotency-key <key>', 'a repeat shows the first run again'),
  )
  .action(async (id: string, flags: ChallengeFlags) => {
    const { challengeCommand } = await import('./action');
    await challengeCommand(id, flags);
  });

addWorkspacesFlags(challenge);
addStartFlags(challenge, LEFT_OUT);
