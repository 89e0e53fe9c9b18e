import { scenario } from '@inquest/rules/decider';
import { describe, expect, it } from '@jest/globals';
import { exchanges } from './exchange';
import { commandText, fromSlackText } from './incoming';
import { readIntegrations } from './integrations';

describe('an exchange', () => {
  const place = { type: 'discord', channel_id: '1' };
  const receive = {
    type: 'ReceiveMessage',
    message: { place, author: { id: '2' }, text: 'Hi', reply_to: 'app/token' },
  };
  const reply = (kind) => ({
    type: 'RecordReply',
    reply: { kind, text: 'Hello' },
  });
  const remind = { type: 'Remind' };
  const opened = () => scenario(exchanges, 'exchange-1', receive);

  it('is replied to once, however often the message and its reply come', () => {
    const exchange = opened();
    expect(exchange.when(receive).types).toEqual([]);
    expect(exchange.when(reply('started')).sent).toMatchObject([
      { type: 'DeliverParts', destination: place },
    ]);
    expect(exchange.when(receive, reply('started'), remind).sent).toEqual([]);
  });

  it('shows a refusal to its author alone, and says nothing to chatter', () => {
    expect(opened().when(reply('refusal')).sent).toMatchObject([
      { destination: { only_for: '2', reply_to: 'app/token' } },
    ]);
    expect(opened().when(reply('ignored')).sent).toEqual([]);
  });

  it('is tried again for an hour, and then its author is told', () => {
    const exchange = opened();
    exchange.now = 3_599_000;
    expect(exchange.when(remind).sent).toEqual([remind]);
    exchange.now = 3_600_000;
    expect(exchange.when(remind).sent).toMatchObject([
      { parts: [expect.stringContaining('no answer within an hour')] },
    ]);
  });
});

it.each([
  ['a &lt; b &amp;&amp; c &gt; d &amp;lt;', 'a < b && c > d &lt;'],
  ['<@U1|ann> <@U2> <#C1|ops> <!here>', '@ann @U2 #ops @here'],
  ['List<String> if a < b && c > d', 'List<String> if a < b && c > d'],
  ['<!subteam^S1|@oncall>', '@oncall'],
  [
    '<http://setup.py|setup.py> <https://a.test/?a&amp;b>',
    'setup.py https://a.test/?a&b',
  ],
  ['<https://a.test|the log>', 'the log (https://a.test)'],
])("reads Slack's %s", (sent, typed) =>
  expect(fromSlackText(sent)).toBe(typed),
);

it('takes any other command for an ordinary message', () => {
  expect(commandText('/deep-planning', 'Why?')).toBe('/deep-planning Why?');
  expect(commandText('/inquest', 'Why?')).toBe('Why?');
});

describe("the operator's file", () => {
  const rule = (lines) =>
    `alerts:\n  - name: a\n    workspace: /srv\n    ${lines}`;

  it('keeps every digit of an id, and takes one item for a list', () => {
    const text = `\ufeffchannels:\r\n  discord: 1180000000000000001\r\n  workspace: /srv\r\n  daily_tokens: 2m\r\n${rule('match: { code: 500 }\n    deliver_to: { webhook_variable: HOOK }')}`;
    expect(
      readIntegrations(text, { HOOK: 'https://a.test/' }).value,
    ).toMatchObject({
      channels: [
        { places: [{ channel_id: '1180000000000000001' }], daily_tokens: 2e6 },
      ],
      alerts: [
        { match: { code: ['500'] }, deliver_to: [{ url: 'https://a.test/' }] },
      ],
    });
  });

  it.each([
    [
      'channels:\n  - slack: #ops\n    workspace: /srv',
      /channels\[0\].slack must be the channel's id/,
    ],
    ['channels:\n  - workspace: /srv', /needs a channel's id/],
    [
      'channels:\n  - slack: C123\n    workspace: shop',
      /must be an absolute path/,
    ],
    [
      'channels: [{ slack: C123, workspace: /a }, { slack: C123, workspace: /b }]',
      /slack:C123 is listed twice/,
    ],
    [rule('token: hidden'), /token is not a known field/],
    [rule('match:\n      team:'), /match.team needs a value/],
    [rule('max_runs_per_hour: 1.5'), /must be a whole number/],
    [
      rule('deliver_to: { webhook_variable: https://hidden }'),
      /name of a variable/,
    ],
    ['channels: [hidden', /line 1 is not valid YAML/],
  ])('refuses %j', (text, cause) => {
    const { message } = readIntegrations(text, {}).refusal;
    expect(message).toMatch(cause);
    expect(message).not.toContain('hidden');
  });
});
