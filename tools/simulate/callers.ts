import type { Dice } from './dice';

export interface Key {
  id: string;
  daily_tokens?: number;
}

/** Who starts which run, and when. */
export interface Start {
  run_id: string;
  key: Key;
  delay_ms: number;
}

/** Half of all seeds have one run, which is the easiest to read in a replay. */
export function startsOf(dice: Dice): Start[] {
  const most = dice.pick([1, 3]);
  const some = () =>
    Array.from({ length: dice.between(1, most) }, (_, index) => index + 1);
  return some().flatMap((number) => {
    const key = {
      id: `key${number}`,
      daily_tokens: dice.chance(0.3) ? dice.between(1000, 60_000) : undefined,
    };
    return some().map((run) => ({
      run_id: `run-${key.id}x${run}`,
      key,
      delay_ms: dice.pick([0, dice.between(0, 30_000)]),
    }));
  });
}
