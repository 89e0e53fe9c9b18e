import { expect, it } from '@jest/globals';
import { Metrics } from './metrics';

it('leaves out a gauge that cannot be read, rather than serve its last value or zero', async () => {
  const metrics = new Metrics('ledger');
  let isAway = false;
  const orAway = (reading) => async () => {
    if (isAway) throw new Error('The database is away.');
    return reading;
  };
  metrics.gauge({ name: 'inquest_a', help: 'A' }, orAway(7));
  metrics.gauge(
    { name: 'inquest_b', help: 'B', label: 'kind' },
    orAway({ x: 2 }),
  );
  metrics.gauge({ name: 'inquest_c', help: 'C' }, () => 1);
  const samples = async () => (await metrics.scrape()).match(/^inquest.*/gm);

  expect(await samples()).toEqual([
    'inquest_a{service="ledger"} 7',
    'inquest_b{kind="x",service="ledger"} 2',
    'inquest_c{service="ledger"} 1',
  ]);
  isAway = true;
  expect(await samples()).toEqual(['inquest_c{service="ledger"} 1']);
});
