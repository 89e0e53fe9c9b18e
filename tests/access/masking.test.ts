import { runCli } from '@inquest/testing';
import { expect, it } from '@jest/globals';
import pg from 'pg';
import { gate, scriptedStack } from '../support/scripted-stack';

const given = scriptedStack();
const token = (mark) => `ghp_${`${mark}7Zp3Lm9`.repeat(5)}`;
const model = 'compatible:leaf';

async function timesStored(text) {
  const client = new pg.Client(given.stack.database_url);
  await client.connect();
  const { rows } = await client.query(
    `SELECT FROM (SELECT data::text FROM events UNION ALL SELECT content::text FROM blobs
                  UNION ALL SELECT command::text FROM messages UNION ALL SELECT title FROM listings) AS stored (text)
     WHERE strpos(text, $1) > 0`,
    [text],
  );
  await client.end();
  return rows.length;
}

it('masks a problem, a steering message, a follow-up and a focus area, and tells their author', async () => {
  const { client } = given;
  const secret = token('a');
  const { open, opened } = gate();
  const { id, prompts } = await given.start({
    problem: `Why is ${secret} refused?`,
    intercept: () => opened,
  });
  const steered = await client.runs.input(id, {
    text: `Use ${secret}.`,
    as_constraint: true,
  });
  expect(steered.warnings).toEqual([
    'Masked 1 secret-looking value in the text.',
  ]);
  open();
  const { session_id, problem } = await client.runs.wait(id);
  expect(problem).toContain('Why is [MASKED] refused?');

  const reply = await client.sessions.send(session_id, {
    text: `And ${secret}?`,
  });
  expect(reply.kind).toBe('answer');
  expect(reply.text).toMatch(/Masked 1 secret-looking value in the text/);

  const step = await client.investigations.step({
    step: 'Logins fail',
    findings: 'With a 401',
    focus_areas: [secret],
    files_checked: [{ path: 'a.log', content: `${secret}\n${secret}` }],
    model,
  });
  expect(step.metadata.warnings.slice(0, 2)).toEqual([
    'Masked 1 secret-looking value in the focus areas.',
    'Masked 2 secret-looking values in a.log.',
  ]);
  expect(JSON.stringify(prompts)).toContain('Use [MASKED].');
  expect(await timesStored(secret)).toBe(0);
});

it('warns on the command line, and keeps the text under --no-mask', async () => {
  const { root } = await given.finish();
  const env = {
    INQUEST_URL: given.stack.url,
    INQUEST_API_KEY: given.stack.api_key,
  };
  const plan = (...words) =>
    runCli(['plan', ...words, '-m', 'offline', '--workspace', root], { env });
  expect((await plan(`Why ${token('b')}?`)).stderr).toContain(
    'warning: Masked 1 secret-looking value in the problem.',
  );
  await plan(`Why ${token('c')}?`, '--no-mask');
  expect(await timesStored(token('b'))).toBe(0);
  expect(await timesStored(token('c'))).toBeGreaterThan(0);
});

it('keeps the text of a slash command that says --no-mask', async () => {
  const { run } = await given.finish();
  await given.client.sessions.send(run.session_id, {
    text: `/thinkdeep --step "${token('d')}" --findings x --model offline --no-mask`,
  });
  expect(await timesStored(token('d'))).toBeGreaterThan(0);
});
