import type { Interval, ModelFault } from '@inquest/contracts';
import type { World } from './world';

const CAUSES = ['rate_limited', 'server_error', 'connection_lost'] as const;

/** A time in which the provider fails every request in one way. */
export interface Outage extends Interval {
  cause: (typeof CAUSES)[number];
}

export function outagesIn({ dice, weather, clock }: World): Outage[] {
  const outages: Outage[] = [];
  while (dice.chance(weather.provider_outage)) {
    const from = (outages.at(-1)?.to ?? clock.now) + dice.between(0, 30_000);
    const to = from + dice.between(1000, dice.pick([20_000, 400_000]));
    outages.push({ from, to, cause: dice.pick(CAUSES) });
  }
  return outages;
}

export function faultAt(
  outages: Outage[],
  now: number,
): ModelFault | undefined {
  const outage = outages.find(({ from, to }) => from <= now && now < to);
  return (
    outage && {
      kind: 'fault',
      cause: outage.cause,
      message: `Simulated outage: ${outage.cause}.`,
      unserved: outage.cause !== 'connection_lost',
      usage: null,
      ...(outage.cause === 'rate_limited' && {
        retry_after_ms: outage.to - now,
      }),
    }
  );
}
