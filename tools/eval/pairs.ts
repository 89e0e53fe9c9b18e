import { LIMIT_NAMES } from '@inquest/contracts';
import type { Measures } from './measure';
import { ARMS, type Arm, type Trial } from './trial';

export interface Pair {
  problem_id: string;
  repeat: number;
  arms: [Arm, Arm];
  comparable: boolean;
  reasons: string[];
}

/** Every two arms of the same problem and repeat. */
export const pairsOf = (trials: Trial[]): Pair[] =>
  trials.flatMap((a) =>
    trials
      .filter(
        (b) =>
          b.problem_id === a.problem_id &&
          b.repeat === a.repeat &&
          ARMS.indexOf(b.arm) > ARMS.indexOf(a.arm),
      )
      .map((b): Pair => {
        const reasons = [
          ...[a, b].flatMap(unfit),
          ...(a.run && b.run ? differences(a.run, b.run) : []),
        ];
        const { problem_id, repeat } = a;
        const comparable = reasons.length === 0;
        return {
          problem_id,
          repeat,
          arms: [a.arm, b.arm],
          comparable,
          reasons,
        };
      }),
  );

function unfit({ arm, failure, run }: Trial): string[] {
  if (failure) return [`${arm} failed`];
  return run?.analysed ? [] : [`no model took part in ${arm}`];
}

export function tokenStatus({ tokens, estimated_tokens }: Measures): string {
  if (estimated_tokens === 0) return 'reported';
  return estimated_tokens < tokens ? 'partly estimated' : 'estimated';
}

function differences(a: Measures, b: Measures): string[] {
  const roles = a.models.flatMap(({ role, model, thinking_mode }) => {
    const other = b.models.find((each) => each.role === role);
    if (!other) return [];
    return [
      other.model !== model && `the ${role}'s model differs`,
      other.thinking_mode !== thinking_mode &&
        `the ${role}'s thinking mode differs`,
    ];
  });
  return [
    ...roles,
    ...LIMIT_NAMES.map(
      (name) => a.limits[name] !== b.limits[name] && `${name} differs`,
    ),
    tokenStatus(a) !== tokenStatus(b) &&
      `tokens are ${tokenStatus(a)} in one and ${tokenStatus(b)} in the other`,
  ].filter((reason) => reason !== false);
}
