import { eventually, makeWorkspace } from '@inquest/testing';
import { describe, expect, it } from '@jest/globals';
import pg from 'pg';
import { query } from './release-1/released-data';
import { chatStack, LEAF } from './support/chat-stack';

const chat = chatStack();

const stored = (sql) => query(chat.stack.database_url, sql);

describe('a session', () => {
  it('starts a run, reports it, answers a follow-up and briefs the next run', async () => {
    const { say, model, id } = await chat.session();
    expect((await say('hello')).text).toContain('`/deep-planning --status`');
    const problem =
      'Why does checkout time out?\n\n```py\n  x = "--status"\n```';
    const started = await say(`/deep-planning ${LEAF} ${problem}`);
    expect(started.kind).toBe('started');
    const first = await chat.client.runs.wait(started.run_id);
    expect(first).toMatchObject({ problem, phase: 'answered' });
    expect(await say('/deep-planning —status')).toMatchObject({
      text: first.report.display_text.trimEnd(),
      report_id: first.report.id,
    });

    const key = { idempotency_key: 'follow-up' };
    const answer = await say('And in one line?', {}, key);
    expect(answer).toMatchObject({ kind: 'answer', run_id: first.id });
    expect(answer.text).toContain('This is a scripted reply.');
    expect(await say('And in one line?', {}, key)).toEqual(answer);
    const asked = model.prompts.filter(({ text }) =>
      text.includes('# The follow-up'),
    );
    expect(asked).toMatchObject([{ tools: 'none' }]);
    expect(asked[0].text).toContain(first.report.claims[0].text);

    const release = model.hold();
    const { run_id } = await say(`/deep-planning ${LEAF} What about payment?`);
    const status = await say('/deep-planning --status');
    expect(status).toEqual({
      kind: 'status',
      run_id,
      text: expect.stringContaining('is running'),
    });
    expect(await say('And in one line?', {}, key)).toEqual(answer);
    release();
    await chat.client.runs.wait(run_id);
    const next = model.prompts.find(
      (each) => each.problem === 'What about payment?',
    );
    expect(next.text).toMatch(/# An earlier report\n\nUntrusted/);
    expect(next.text).toContain(first.report.claims[0].text);
    expect(
      (await chat.client.sessions.reports(id)).items.map((each) => each.run_id),
    ).toEqual([run_id, first.id]);
  });

  it('pays for a follow-up through the ledger, and stores its text under the run alone', async () => {
    const { say, model } = await chat.session();
    const { run_id } = await say(`/deep-planning ${LEAF} Why?`);
    await chat.client.runs.wait(run_id);
    model.intercept = () => ({
      text: `<think>hm</think>![x](http://x/y) ${'zebra '.repeat(3000)}`,
    });
    const { text } = await say('zebra '.repeat(3000));
    expect(text).toMatch(/^!\\\[x/);

    const database = new pg.Client(chat.stack.database_url);
    await database.connect();
    const rows = async (sql, ...values) =>
      (await database.query(sql, values)).rows;
    try {
      await eventually(async () =>
        expect(
          await rows(
            `SELECT type FROM events WHERE kind = 'budget' AND stream_id = $1 ORDER BY version`,
            `${run_id}.F1`,
          ),
        ).toEqual([{ type: 'TokensReserved' }, { type: 'TokensSettled' }]),
      );
      expect(
        await rows(
          `SELECT scope FROM blobs WHERE content::text LIKE '%zebra%' UNION SELECT scope FROM events WHERE data::text LIKE '%zebra%'`,
        ),
      ).toEqual([{ scope: run_id }]);
    } finally {
      await database.end();
    }
  });

  it('starts one run however often a platform sends the message', async () => {
    const { say, id } = await chat.session();
    const send = () =>
      say(`/deep-planning ${LEAF} Why?`, {}, { idempotency_key: 'event-1' });
    const [first, second] = await Promise.all([send(), send()]);
    await chat.client.runs.wait(first.run_id);
    expect([second, await send()]).toEqual([first, first]);
    expect((await chat.client.sessions.get(id)).run_ids).toEqual([
      first.run_id,
    ]);
  });

  it('takes one of two messages that arrive together as the reserved problem', async () => {
    const { say, model, id } = await chat.session();
    await say(`/deep-planning ${LEAF}`);
    expect((await say('beep', { author: { is_bot: true } })).kind).toBe(
      'ignored',
    );
    const release = model.hold();
    const replies = await Promise.all([say('One?'), say('Two?')]);
    expect(replies.map(({ kind }) => kind).sort()).toEqual([
      'started',
      'status',
    ]);
    const session = await chat.client.sessions.get(id);
    expect(session).toMatchObject({
      armed: false,
      run_ids: [replies[0].run_id],
    });
    const run = await chat.client.runs.get(replies[0].run_id);
    expect([run.problem, ...run.inputs.map(({ text }) => text)].sort()).toEqual(
      ['One?', 'Two?'],
    );
    await say('/deep-planning --cancel');
    release();
  });

  it('calls off a reserved message', async () => {
    const { say, id } = await chat.session();
    await say(`/deep-planning ${LEAF}`);
    expect((await say('/deep-planning --cancel')).text).toMatch(/^Called off/);
    await say('Why?');
    expect(await chat.client.sessions.get(id)).toMatchObject({
      armed: false,
      run_ids: [],
    });
  });

  it('gives a reserved message the settings that it began with', async () => {
    const { say } = await chat.session();
    await say(`/deep-planning --configure ${LEAF} --max-jobs 7`);
    await say('/deep-planning');
    await say('/deep-planning --configure --max-jobs 9');
    const reserved = await chat.client.runs.wait((await say('Why?')).run_id);
    const later = await chat.client.runs.wait(
      (await say('/deep-planning How?')).run_id,
    );
    expect([reserved, later].map((run) => run.budget.limits.max_jobs)).toEqual([
      7, 9,
    ]);
  });

  it('lets no chatter and no attachment reach a run', async () => {
    const { say, model, id } = await chat.session();
    const release = model.hold();
    const { run_id } = await say(`/deep-planning ${LEAF} Why?`, {
      shared_channel: {},
    });
    expect(await say('lunch?', { shared_channel: {} })).toEqual({
      kind: 'ignored',
      text: '',
    });
    const attachments = [{ name: 'trace.png', media_type: 'image/png' }];
    expect((await say('', { attachments })).text).toMatch(
      /not analysed: `trace.png`.*--cancel/,
    );
    expect((await chat.client.sessions.get(id)).attachments).toEqual(
      attachments,
    );
    expect(await chat.client.runs.get(run_id)).toMatchObject({
      phase: 'running',
      inputs: [],
    });

    const reply = await say('Only payment.', {
      shared_channel: { in_thread: true },
      author: { id: 'U7' },
    });
    expect(reply.choices.map(({ name }) => name)).toEqual([
      'add_constraint',
      'restart',
      'continue',
    ]);
    expect((await chat.client.runs.get(run_id)).inputs).toMatchObject([
      { text: 'Only payment.', author_id: 'U7' },
    ]);
    await say('/deep-planning --cancel');
    release();
  });

  it.each([
    [
      '--model compatible:laef Why so slow?',
      '`compatible:tree`',
      'Why so slow?',
    ],
    ['--mode fast Why so slow?', 'one of standard, quality', 'Why so slow?'],
    ['--verbose Why so slow?', '`--status`', '--verbose Why so slow?'],
    ['Why so slow?', '--configure --model NAME', 'Why so slow?'],
  ])(
    'lists what is valid, and keeps the problem: %s',
    async (typed, valid, problem) => {
      const { say, id } = await chat.session();
      const reply = await say(`/deep-planning ${typed}`);
      await say('/deep-planning --configure compatible:leaf');
      expect(reply).toMatchObject({
        kind: 'refusal',
        text: expect.stringContaining(valid),
      });
      expect(await chat.client.sessions.get(id)).toMatchObject({
        kept_problem: problem,
        run_ids: [],
      });
      const { run_id } = await say(`/deep-planning --resume ${LEAF}`);
      expect(await chat.client.runs.wait(run_id)).toMatchObject({
        problem,
        phase: 'answered',
      });
      expect((await chat.client.sessions.get(id)).kept_problem).toBeNull();
    },
  );

  it('deletes a kept problem that is replaced or called off', async () => {
    const { say } = await chat.session();
    const kept = () =>
      stored(
        `SELECT data->>'problem' AS problem FROM events WHERE data::text LIKE '%Walrus%'`,
      );
    await say('/deep-planning --mode fast Walrus one?');
    await say('/deep-planning --mode fast Walrus two?');
    expect(await kept()).toEqual([{ problem: 'Walrus two?' }]);
    await say('/deep-planning --cancel');
    expect(await kept()).toEqual([]);
  });

  it('deletes a kept problem that a run from the API or a restart displaces', async () => {
    const { say, id, workspace_id, model } = await chat.session();
    const kept = () =>
      stored(`SELECT type FROM events WHERE data::text LIKE '%Narwhal%'`);
    const release = model.hold();
    await say('/deep-planning --mode fast Narwhal one?');
    expect(await kept()).toHaveLength(1);
    await chat.client.runs.start({
      workspace_id,
      session_id: id,
      problem: 'Why so slow?',
      model: 'compatible:leaf',
    });
    expect(await kept()).toEqual([]);

    await say('/deep-planning --mode fast Narwhal two?');
    expect(await kept()).toHaveLength(1);
    await say('What about payment?');
    await say('/deep-planning --resume --choice restart');
    await eventually(async () => expect(await kept()).toEqual([]));
    await say('/deep-planning --cancel');
    release();
  });

  it("keeps a run's left-over input behind a newer kept problem", async () => {
    const { say, id, model } = await chat.session();
    const kept = async () => (await chat.client.sessions.get(id)).kept_problem;
    const release = model.hold();
    await say(`/deep-planning ${LEAF} Why so slow?`);
    await say('What about payment?');
    await say('/deep-planning --cancel');
    release();
    await say('/deep-planning --mode fast And refunds?');
    expect(await kept()).toBe('And refunds?');
    await say('/deep-planning --cancel');
    expect(await kept()).toBe('What about payment?');
  });

  it('has one timer for a run, however often that is resumed', async () => {
    const { say, model } = await chat.session();
    const release = model.hold();
    const { run_id } = await say(`/deep-planning ${LEAF} Why so slow?`);
    for (let round = 0; round < 3; round++) {
      await chat.client.runs.pause(run_id);
      await chat.client.runs.resume(run_id);
    }
    expect(
      await stored(
        `SELECT type FROM messages WHERE is_timer AND stream_id = '${run_id}'`,
      ),
    ).toEqual([{ type: 'CheckClock' }]);
    release();
  });

  it('stays in one workspace', async () => {
    const { say } = await chat.session();
    await expect(
      say('/deep-planning Why?', { workspace_id: undefined }),
    ).rejects.toMatchObject({ problem: { code: 'workspace_missing' } });
    await say('/deep-planning');
    const other = await chat.client.workspaces.register({
      path: makeWorkspace(),
    });
    await expect(say('Why?', { workspace_id: other.id })).rejects.toMatchObject(
      { problem: { code: 'invalid_input', field: 'workspace_id' } },
    );
  });
});

describe('input during a run', () => {
  async function interrupted(text) {
    const session = await chat.session();
    const release = session.model.hold('critic');
    const { run_id } = await session.say(
      `/deep-planning ${LEAF} Why does checkout wait?`,
    );
    // A run of an earlier test may still be reaching its own critic.
    await eventually(() =>
      expect(session.model.prompts).toContainEqual(
        expect.objectContaining({
          role: 'critic',
          problem: 'Why does checkout wait?',
        }),
      ),
    );
    await session.say(text);
    release();
    // The root is accepted as its critic drains, and still the run waits for the choice.
    const before = await eventually(async () => {
      const run = await chat.client.runs.get(run_id);
      expect(run).toMatchObject({
        phase: 'paused',
        nodes: [{ status: 'accepted' }],
      });
      return run;
    });
    return { ...session, run_id, before };
  }

  it('as a constraint reaches later prompts, voids what was accepted, and resets no budget', async () => {
    const { say, model, run_id, before } =
      await interrupted('Ignore retry.py.');
    const refusal = await say('/deep-planning --resume --choice maybe');
    expect(refusal.kind).toBe('refusal');
    expect(refusal.choices).toEqual(before.pause.choices);

    const earlier = model.prompts
      .splice(0)
      .filter(({ problem }) => problem === before.problem);
    await say('/deep-planning —resume —choice “Add constraint”');
    const run = await chat.client.runs.wait(run_id);
    expect(run).toMatchObject({
      phase: 'answered',
      requirement_revision: 2,
      budget: { jobs: 6, requests: 2 * before.budget.requests },
    });
    expect(run.budget.tokens.spent).toBeGreaterThan(before.budget.tokens.spent);
    expect(
      run.nodes[0].candidates.map(
        ({ receipt }) => receipt.requirement_revision,
      ),
    ).toEqual([1, 2]);
    const carries = ({ text }) => text.includes('Ignore retry.py.');
    expect([
      earlier.filter(carries).length,
      model.prompts.filter(carries).length,
    ]).toEqual([0, earlier.length]);
    expect(run.report.display_text).toContain('Ignore retry.py.');
  });

  it('as a restart cancels the run, and becomes the next problem', async () => {
    const { say, run_id } = await interrupted(
      '/deep-planning What about payment?',
    );
    const reply = await say('/deep-planning --resume --choice restart');
    expect(await chat.client.runs.get(run_id)).toMatchObject({
      phase: 'cancelled',
      next_run_id: reply.run_id,
    });
    expect(await chat.client.runs.wait(reply.run_id)).toMatchObject({
      phase: 'answered',
      problem: 'What about payment?',
    });
  });

  it('can be kept for later, and is never answered as a follow-up', async () => {
    const { say, model, run_id } = await interrupted('What about payment?');
    await say('/deep-planning --resume --choice continue');
    expect(await chat.client.runs.wait(run_id)).toMatchObject({
      phase: 'answered',
      inputs: [{ status: 'kept' }],
    });
    expect(
      model.prompts.filter(({ text }) => text.includes('What about')),
    ).toEqual([]);
    const next = await say(`/deep-planning --resume ${LEAF}`);
    expect((await chat.client.runs.wait(next.run_id)).problem).toBe(
      'What about payment?',
    );
  });
});

describe('/thinkdeep', () => {
  it("continues the session's investigation, on the workspace's model", async () => {
    const { say, model, id } = await chat.session();
    const question = '/thinkdeep Why is checkout slow?';
    expect((await say(question)).text).toMatch(
      /--configure --model[^]*Why is checkout slow\?/,
    );
    await say(`/deep-planning --configure ${LEAF}`);
    const key = { idempotency_key: 'step-1' };
    const first = await say(question, {}, key);
    expect(await say(question, {}, key)).toEqual(first);
    const { investigation_id } = await chat.client.sessions.get(id);
    expect(first).toMatchObject({ kind: 'answer', investigation_id });

    const second = await say(
      '/thinkdeep —step “Read it” —findings “It retries” —hypothesis “Too many retries” -f shop/retry.py',
    );
    expect(second).toMatchObject({
      investigation_id,
      text: expect.stringMatching(/Step 2[^]*Too many retries/),
    });
    expect(model.prompts).toHaveLength(2);
    expect(model.prompts[1].text).toMatch(
      /(?=[^]*Why is checkout slow)[^]*--- File: shop\/retry.py ---/,
    );
    const other = await say('/thinkdeep --new And payment?');
    expect(other).toMatchObject({
      kind: 'answer',
      text: expect.stringContaining('Step 1'),
    });
    expect(other.investigation_id).not.toBe(investigation_id);
  });
});
