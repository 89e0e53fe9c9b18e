import { expect, it } from '@jest/globals';
import { readFileSync } from 'node:fs';
import { withLabels } from './labels';
import { mayUse } from './live-sources';
import { readSourcesFile } from './sources-file';
import { withoutThreshold } from './types/prometheus';

const openingOf = (fields, labels) => {
  const sources = { one: { url: 'http://127.0.0.1', ...fields } };
  const [{ type, settings }] = readSourcesFile(
    JSON.stringify({ sources }),
  ).value;
  return type.opening(settings, labels && { name: 'Slow', labels });
};

it('reads the example that is shipped', () => {
  const { value } = readSourcesFile(
    readFileSync('deploy/live/sources.yaml', 'utf8'),
  );
  expect(value.map(({ name }) => name)).toEqual(['metrics', 'logs', 'cluster']);
});

it.each([
  [
    'a: {type: influx}',
    'sources.a.type must be one of prometheus, loki, kubernetes',
  ],
  [
    'a: {type: loki, url: "https://me:hunter2@x"}',
    'sources.a.url must be an address',
  ],
  [
    'a: {type: loki, url: "http://x", token: hunter2}',
    'sources.a.token is not a known field',
  ],
  [
    'a: {type: loki, url: "http://x", token_variable: hunter2}',
    'not the secret itself',
  ],
  ['a: {type: kubernetes, url: "http://x"}', 'sources.a.namespaces'],
  ['../a: {type: loki, url: "http://x"}', "a source's name must be"],
  ['Asked: {type: loki, url: "http://x"}', 'the name asked is taken'],
])('names the mistake in %s, and quotes no secret', (entry, message) => {
  const { refusal } = readSourcesFile(`sources:\n  ${entry}`);
  expect(refusal.message).toContain(message);
  expect(refusal.message).not.toContain('hunter2');
});

it.each([
  [[], { path: '/srv/shop' }, false],
  [['/srv/shop/'], { path: '/srv/shop' }, true],
  [['/srv'], { path: '/srv/shop' }, false],
  [['/srv/shop'], undefined, false],
  [['https://git.test/shop.git'], { git_url: 'https://git.test/shop' }, true],
  [['workspace-1'], { id: 'workspace-1' }, true],
  [['*'], { path: '/srv/shop' }, true],
])(
  'lets a restricted key use a source for %j in %j: %s',
  (workspaces, workspace, may) => {
    expect(mayUse({ workspaces }, { workspace, is_restricted: true })).toBe(
      may,
    );
    expect(mayUse({ workspaces }, { workspace, is_restricted: false })).toBe(
      true,
    );
  },
);

it.each([
  ['up{$labels}', 'up{}', 'up{a="1"}'],
  ['{x="y", $labels}', '{x="y"}', '{x="y", a="1"}'],
  ['{$labels, x="y"}', '{ x="y"}', '{a="1", x="y"}'],
  ['{x="y", $labels, z=""}', '{x="y", z=""}', '{x="y", a="1", z=""}'],
])('fills %s', (query, bare, narrowed) => {
  expect(withLabels({ query }, []).query).toBe(bare);
  expect(withLabels({ query }, [['a', '1']]).query).toBe(narrowed);
});

it("keeps an alert's labels as values in every language", () => {
  const odd = 'x"} or {a="$&\n';
  expect(openingOf({ type: 'loki' }, { service: odd, team: 'pay' })).toEqual({
    lines: String.raw`{service_name=~".+", service_name="x\"} or {a=\"$&\n"}`,
  });
  const cluster = { type: 'kubernetes', namespaces: ['shop', 'edge'] };
  expect(openingOf(cluster, { namespace: 'shop', app: 'cart' }).logs).toBe(
    'logs -n shop -l app=cart',
  );
  expect(openingOf(cluster, { namespace: 'vault', app: 'a -n b' }).logs).toBe(
    'logs',
  );
});

it.each([
  ['rate(errors{code!="200"}[5m]) > 0.05', 'rate(errors{code!="200"}[5m])'],
  ['up{job="a or b"} == 0', 'up{job="a or b"}'],
  ['sum(a or b) >= 1e+06', 'sum(a or b)'],
  ['a > 1 and b > 2', 'a > 1 and b > 2'],
  ['a > e', 'a > e'],
  ['absent(up)', 'absent(up)'],
])('reads %s as %s', (expression, measured) =>
  expect(withoutThreshold(expression)).toBe(measured),
);
