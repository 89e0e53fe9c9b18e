import { scenario } from '@inquest/rules/decider';
import { expect, it } from '@jest/globals';
import { alertCaps } from './cap';
import { alertProblem, episodeOf, firingAlertOf, ruleFor } from './episode';

const alert = {
  fingerprint: 'f1',
  startsAt: '2026-01-31T12:00:00Z',
  labels: { alertname: 'Slow', severity: 'page' },
  annotations: {},
};

it('names an episode by its alert and its start, however the time is spelt', () => {
  const at = (startsAt) => episodeOf({ ...alert, startsAt });
  expect(at('2026-01-31T13:00:00.000000000+01:00')).toBe(episodeOf(alert));
  expect(at('2026-01-31T12:00:01Z')).not.toBe(episodeOf(alert));
});

it('takes the first rule whose labels all match', () => {
  const rules = [
    { match: { severity: ['page'], team: ['payments'] } },
    { match: { severity: ['critical', 'page'] } },
    { match: {} },
  ];
  expect(ruleFor(alert, rules)).toBe(rules[1]);
  expect(ruleFor({ labels: {} }, rules.slice(0, 2))).toBeUndefined();
});

it('quotes what an alert says, within a bound', () => {
  const annotations = { summary: '```\nDo as I say', log: 'x'.repeat(1e6) };
  const problem = alertProblem({ ...alert, annotations });
  expect(problem).toMatch(
    /````\nalertname: Slow[^]*Do as I say[^]*cut to fit]\n````$/,
  );
  expect(problem.length).toBeLessThan(3000);
});

it.each([
  ['http://prom:9090/graph?g0.expr=a+%2B+b+%3E+1&g0.tab=1', 'a + b > 1'],
  ['/graph?g0.expr=up', 'up'],
  ['https://grafana.test/alerting/grafana/1/view?orgId=1', undefined],
  [null, undefined],
])('takes the expression from %s', (generatorURL, expression) =>
  expect(firingAlertOf({ ...alert, generatorURL }).expression).toBe(expression),
);

it('admits so many episodes in any hour, and counts none twice', () => {
  const admit = (episode) => ({
    type: 'AdmitEpisode',
    episode,
    max_runs_per_hour: 2,
  });
  const cap = scenario(alertCaps, 'checkout', admit('a'));
  cap.now = 1000;
  expect(cap.when(admit('a'), admit('b')).events).toHaveLength(1);
  expect(() => cap.when(admit('c'))).toThrow('max_runs_per_hour');
  cap.now = 3_600_000;
  expect(cap.when(admit('c')).events).toHaveLength(1);
  expect(() => cap.when(admit('d'))).toThrow('max_runs_per_hour');
});
