import { describe, expect, it } from '@jest/globals';
import {
  cliBreaks,
  mcpBreaks,
  nameBreaks,
  openApiBreaks,
  valueBreaks,
} from './breaks';
import { frozenJson } from './frozen-files';

/** The breaks between a frozen file and an edited copy of it. */
const afterEditing = (name, compare) => (edit) => {
  const today = frozenJson(name);
  edit(today);
  return compare(frozenJson(name), today).join('\n');
};

describe('a view', () => {
  const released = { phase: 'answered', report: null, nodes: [{ id: 'N1' }] };

  it('may gain fields', () => {
    const today = { ...released, more: 1, nodes: [{ id: 'N1', more: 1 }] };
    expect(valueBreaks(released, today)).toEqual([]);
  });

  it.each([
    [{ phase: 'partial' }, '.phase was "answered", and is "partial"'],
    [{ report: undefined }, '.report was null, and is missing'],
    [{ nodes: [{}] }, '.nodes.0.id was "N1", and is missing'],
    [{ nodes: [{ id: 'N1' }, {}] }, '.nodes had 1 items, and has 2'],
  ])('may not become %j', (change, found) =>
    expect(valueBreaks(released, { ...released, ...change })).toEqual([found]),
  );
});

describe('the API', () => {
  const after = afterEditing('openapi.json', openApiBreaks);
  const citation = (api) => api.components.schemas.Citation;
  const start = (api) => {
    const { schema } =
      api.paths['/v1/runs'].post.requestBody.content['application/json'];
    return api.components.schemas[schema.$ref?.split('/').at(-1)] ?? schema;
  };
  const list = (api) => api.paths['/v1/runs'].get;

  it('may gain optional inputs, enum values and variants', () =>
    expect(
      after((api) => {
        start(api).properties.more = { type: 'object', required: ['name'] };
        citation(api).properties.status.enum.push('more');
        api.components.schemas.Citation = {
          oneOf: [{ type: 'object' }, citation(api)],
        };
      }),
    ).toBe(''));

  it.each([
    ['/v1/recent is gone', (api) => delete api.paths['/v1/recent']],
    ['/v1/runs post is gone', (api) => delete api.paths['/v1/runs'].post],
    ['get 200 is gone', (api) => delete list(api).responses[200]],
    ['get limit is gone', (api) => (list(api).parameters = [])],
    ['since is gone', (api) => delete start(api).properties.since],
    ['quote is gone', (api) => delete citation(api).properties.quote],
    ['stale is gone', (api) => citation(api).properties.status.enum.pop()],
    ['quality is gone', (api) => start(api).properties.mode.enum.pop()],
    [
      'start_line integer is gone',
      (api) => (citation(api).properties.start_line.type = 'string'),
    ],
    [
      'since string is gone',
      (api) => (start(api).properties.since.enum = ['HEAD']),
    ],
    ['quote may now be missing', (api) => (citation(api).required = [])],
    ['since is now required', (api) => (start(api).required = ['since'])],
    [
      'limit is now required',
      (api) => list(api).parameters.forEach((each) => (each.required = true)),
    ],
  ])('is broken when %s', (found, edit) =>
    expect(after(edit)).toContain(found),
  );
});

describe('the command line', () => {
  const after = afterEditing('cli.json', cliBreaks);
  const plan = (cli) => cli['inquest plan'];

  it.each([
    ['admin audit is gone', (cli) => delete cli['inquest admin audit']],
    ['plan -m is gone', (cli) => delete plan(cli)['-m']],
    ['--mode quality is gone', (cli) => plan(cli)['--mode'].choices.pop()],
    [
      '--json with no value is gone',
      (cli) => (plan(cli)['--json'].takes = ['a value']),
    ],
    [
      'argument 1 is now required',
      (cli) => (plan(cli)['argument 1'].required = true),
    ],
    [
      '--more is now required',
      (cli) => (plan(cli)['--more'] = { required: true }),
    ],
  ])('is broken when %s', (found, edit) =>
    expect(after(edit)).toContain(found),
  );
});

describe('the MCP server', () => {
  const after = afterEditing('mcp-tools.json', mcpBreaks);
  const start = (tools) => tools.find(({ name }) => name === 'start_run');

  it.each([
    ['start_run is gone', (tools) => (start(tools).name = 'ask')],
    [
      'start_run model is gone',
      (tools) => delete start(tools).inputSchema.properties.model,
    ],
    [
      'start_run model is now required',
      (tools) => (start(tools).inputSchema.required = ['model']),
    ],
  ])('is broken when %s', (found, edit) => expect(after(edit)).toBe(found));
});

it('finds an export that went', () =>
  expect(
    afterEditing(
      'exports.json',
      nameBreaks,
    )((names) => names.splice(names.indexOf('type RunView'), 1, 'type More')),
  ).toBe('type RunView is gone'));
