import { identify } from '@inquest/local-stack';
import { eventually, makeAgentClis } from '@inquest/testing';
import { describe, expect, it } from '@jest/globals';
import { existsSync } from 'node:fs';
import { Models } from '../models';
import { aRequest, ask, KEY, PROMPT } from '../test-bench';

function install(name, turn, help?) {
  const clis = makeAgentClis({ [name]: { turns: [turn], help } });
  const models = new Models({
    PATH: clis.path,
    HOME: clis.path,
    ANTHROPIC_API_KEY: KEY,
    INQUEST_DATABASE_URL: 'secret',
  });
  return { models, calls: () => clis.calls(name) };
}

const lines = (...events) =>
  events.map((event) => JSON.stringify(event)).join('\n');
const argsOf = ({ args }) => args.map((arg) => arg || "''").join(' ');

describe.each(['claude', 'gemini', 'codex', 'cursor-agent'])('%s', (name) => {
  it('takes the prompt on stdin, apart from everything else, and reports usage', async () => {
    const { models, calls } = install(name, { answer: 'ok' });
    const text = `/clear ${PROMPT} ${'é'.repeat(200_000)}`;
    expect(
      await ask(models, `${name}:big`, { messages: [{ role: 'user', text }] }),
    ).toMatchObject({
      text: 'ok',
      usage: { input_tokens: 1000, output_tokens: 50, cached_tokens: 400 },
      warnings: [],
    });
    const [call, ...more] = calls();
    expect(more).toEqual([]);
    expect(call.prompt).toMatch(/^You are a language model/);
    expect(call.prompt).toContain(text);
    expect(call.prompt).not.toContain(call.cwd);
    expect(argsOf(call)).toContain('--model big');
    expect(JSON.stringify([call.args, call.env])).not.toMatch(
      /billing job|sk-test|INQUEST_|NODE_OPTIONS/,
    );
    expect(
      Object.keys(call.files).filter((file) => !/^\.(\.|cursor)\//.test(file)),
    ).toEqual([]);
    expect(existsSync(call.cwd)).toBe(false);
  });

  it('fails on an empty answer, which is still charged', async () => {
    expect(
      await ask(install(name, { answer: ' ' }).models, name),
    ).toMatchObject({
      kind: 'fault',
      message: expect.stringContaining('empty answer'),
      unserved: false,
      usage: { input_tokens: 1000 },
    });
  });

  it('sets a different effort at minimal and max, or warns that it cannot', async () => {
    const { models, calls } = install(name, { answer: 'ok' });
    const binding = await models.resolve({ name, thinking_mode: 'max' });
    expect(binding.native_tools).toBe(false);
    expect(binding.overhead_tokens).toBeGreaterThan(0);
    if (name === 'gemini' || name === 'cursor-agent') {
      expect(binding.warnings).toEqual([
        expect.stringContaining('no thinking control'),
      ]);
      return;
    }
    await ask(models, name, {}, 'minimal');
    await ask(models, name, {}, 'max');
    const efforts = calls().map(
      (call) => /effort\W+(\w+)/.exec(argsOf(call))[1],
    );
    expect(efforts).toEqual(['low', name === 'claude' ? 'max' : 'xhigh']);
  });
});

describe('the lockdown', () => {
  const launched = async (name, changes?) => {
    const { models, calls } = install(name, {
      answer: String.raw`{"quote":"\\@app.route"}`,
    });
    return { reply: await ask(models, name, changes), ...calls()[0] };
  };

  it('of claude', async () => {
    const call = await launched('claude');
    expect(argsOf(call)).toContain(
      "--tools '' --strict-mcp-config --setting-sources '' --disable-slash-commands --no-session-persistence --safe-mode",
    );
    expect(call.env).toMatchObject({
      CLAUDE_CODE_DISABLE_ATTACHMENTS: '1',
      CLAUDE_CODE_MAX_RETRIES: '0',
      CLAUDE_CODE_MAX_OUTPUT_TOKENS: '3048',
    });
  });

  it('of gemini, which must not see an @path', async () => {
    const call = await launched('gemini', {
      messages: [{ role: 'user', text: '@app.route @notes.txt' }],
    });
    expect(argsOf(call)).toMatch(
      /--approval-mode default --policy \S+deny.toml --extensions none/,
    );
    expect(call.files['../deny.toml']).toContain(
      'toolName = "*"\ndecision = "deny"',
    );
    expect(call.prompt).toContain(String.raw`\@app.route \@notes.txt`);
    expect(JSON.parse(call.reply.text)).toEqual({ quote: '@app.route' });
  });

  it('of codex', async () => {
    const call = await launched('codex');
    expect(argsOf(call)).toMatch(
      /--ignore-user-config.*--sandbox read-only.*web_search="disabled".*--disable shell_tool.* -$/,
    );
    expect(call.args).toContain('hooks');
    expect(call.args).not.toContain('memories');
    expect(call.env.CODEX_EXEC_SERVER_URL).toBe('none');
  });

  it('of cursor-agent', async () => {
    const call = await launched('cursor-agent');
    expect(argsOf(call)).toContain('--mode ask --sandbox enabled');
    expect(JSON.parse(call.files['.cursor/cli.json']).permissions).toEqual({
      allow: [],
      deny: ['Shell(*)', 'Read(**)', 'Write(**)', 'WebFetch(*)', 'Mcp(*:*)'],
    });
  });

  it('gives no prompt to a version that lacks a flag', async () => {
    const { models, calls } = install(
      'claude',
      { answer: 'ok' },
      'Usage: --output-format --tools',
    );
    expect(await ask(models, 'claude')).toMatchObject({
      cause: 'model_gone',
      unserved: true,
      message: expect.stringContaining('--safe-mode'),
    });
    expect(calls()).toEqual([]);
  });

  it('ends the whole process group', async () => {
    const { models, calls } = install('gemini', { hang: true });
    const binding = await models.resolve({
      name: 'gemini',
      thinking_mode: 'low',
    });
    const cancel = new AbortController();
    const outcome = models.send(binding, aRequest(), cancel.signal);
    await eventually(() => expect(calls()).toHaveLength(1));
    const alive = () => calls()[0].pids.filter(identify);
    expect(alive()).toHaveLength(2);
    cancel.abort();
    expect(await outcome).toMatchObject({ kind: 'fault', unserved: false });
    await eventually(() => expect(alive()).toEqual([]));
  });
});

describe('output', () => {
  const message = {
    type: 'item.completed',
    item: { type: 'agent_message', text: 'ok' },
  };
  const completed = { type: 'turn.completed' };
  const result = (fields) =>
    lines({ type: 'result', subtype: 'success', ...fields });

  // prettier-ignore
  it.each([
    ['claude', { stdout: '[{"type":"system"},{"type":"result","result":"ok"}]' }, { text: 'ok', usage: null }],
    ['gemini', { stdout: 'The cause is X.' }, { text: 'The cause is X.', usage: null, warnings: [expect.stringContaining('estimated')] }],
    ['gemini', { stdout: 'Loaded cached credentials.\n{\n "response": "ok"\n}' }, { text: 'ok' }],
    ['gemini', { stdout: '{"decision":"leaf"}' }, { text: '{"decision":"leaf"}' }],
    ['codex', { stdout: lines({ type: 'error', message: 'Reconnecting... 1/5' }, message, completed) }, { text: 'ok' }],
    ['claude', { stdout: result({ is_error: true, result: 'Not logged in · Please run /login' }) }, { cause: 'bad_key', unserved: true }],
    ['claude', { stdout: result({ is_error: true, result: 'Busy', api_error_status: 429 }) }, { cause: 'rate_limited', unserved: false }],
    ['claude', { stdout: result({ subtype: 'error_max_turns', errors: ['Gave up'] }) }, { message: expect.stringContaining('error_max_turns: Gave up') }],
    ['claude', { stdout: 'API Error: 529 Overloaded' }, { cause: 'server_error' }],
    ['gemini', { stdout: lines({ error: { message: 'You have exhausted your daily quota' } }) }, { cause: 'quota_spent' }],
    ['gemini', { exit_code: 41 }, { cause: 'bad_key', message: expect.stringContaining('log in') }],
    ['gemini', { exit_code: 173 }, { cause: 'rate_limited' }],
    ['codex', { stdout: lines({ type: 'turn.failed', error: { message: "You've hit your usage limit." } }), exit_code: 1 }, { cause: 'quota_spent' }],
    ['codex', { stdout: lines(message) }, { kind: 'fault' }],
    ['codex', { stdout: lines({ type: 'item.completed', item: { type: 'command_execution' } }, message, completed) }, { message: expect.stringContaining('ran a tool') }],
    ['cursor-agent', { stderr: 'Cannot use this model: x', exit_code: 1 }, { cause: 'model_gone' }],
    ['cursor-agent', { stderr: `Failed on ${PROMPT}`, exit_code: 3 }, { message: 'cursor-agent: It failed with exit code 3. Check that cursor-agent works by itself.' }],
  ])('of %s: %j', async (name, turn, expected) => {
    expect(await ask(install(name, turn).models, name)).toMatchObject(expected);
  });
});
