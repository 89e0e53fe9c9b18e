import { expect, it } from '@jest/globals';
import fc from 'fast-check';
import { Models } from '../models';
import { ask } from '../test-bench';

const QUESTION = 'How is the session cookie signed?';

async function answer(name, files = {}, question = QUESTION) {
  const artifacts = Object.entries(files).map(([path, text]) => ({
    id: path,
    path,
    text,
  }));
  const reply_schema = { name, question, requirement_ids: ['R1', 'R2'] };
  const reply = await ask(new Models({}), 'offline', {
    reply_schema,
    artifacts,
    tools: 'offered',
  });
  expect(reply).toMatchObject({
    tool_calls: [],
    usage: { input_tokens: 0, output_tokens: 0 },
  });
  return JSON.parse(reply.text);
}

it('plans a leaf and assesses nothing', async () => {
  expect(await answer('root_plan', {}, `${'a'.repeat(299)}😀`)).toEqual({
    decision: 'leaf',
    deliverable: 'answer',
    requirements: [{ id: 'R1', text: 'a'.repeat(299) }],
  });
  expect(await answer('plan')).toEqual({ decision: 'leaf' });
  expect(await answer('review')).toMatchObject({ verdict: 'not_assessed' });
  expect(await answer('candidate')).toMatchObject({ decision: 'blocked' });
});

it('quotes the lines that matter, and names where they are', async () => {
  const method =
    '    def sign_cookie(self, session):\n        key = self.key\n        return dumps(session, key)';
  const section = '## Cookies\n\nThe session is signed.\nNobody can edit it.';
  const { claims } = await answer('candidate', {
    'app.py': `from web import session, cookie, signing\n\nclass Store:\n    def clear(self):\n        pass\n\n${method}\n\n    def other(self):\n        pass`,
    'guide.md': `# Guide\n\nInstall it.\n\n${section}\n\n## Logs\n\nThey rotate.`,
  });
  expect(claims).toEqual([
    {
      id: 'C1',
      stance: 'neutral',
      text: '`Store.sign_cookie` mentions “session”, “cookie” and “signed”.',
      requirement_ids: ['R1', 'R2'],
      citations: [{ artifact_id: 'app.py', quote: method }],
    },
    expect.objectContaining({
      text: 'The section `Cookies` mentions “session”, “cookie” and “signed”.',
      citations: [{ artifact_id: 'guide.md', quote: section }],
    }),
  ]);
});

it('quotes only a few whole lines, from at most five artifacts', async () => {
  const line = fc.oneof(
    fc.constantFrom(
      '',
      'def sign(cookie):',
      '    session = 1',
      'x'.repeat(900),
    ),
    fc.string(),
  );
  const file = fc
    .array(line, { maxLength: 30 })
    .map((lines) => ['first', ...lines].join('\n'));
  await fc.assert(
    fc.asyncProperty(
      fc.array(file, { minLength: 1, maxLength: 8 }),
      async (texts) => {
        const { claims } = await answer('candidate', { ...texts });
        expect(claims.length).toBeLessThanOrEqual(5);
        for (const { artifact_id, quote } of claims.flatMap(
          ({ citations }) => citations,
        )) {
          expect(`\n${texts[artifact_id]}\n`).toContain(`\n${quote}\n`);
          expect(quote.length).toBeLessThanOrEqual(800);
          expect(quote.split('\n').length).toBeLessThanOrEqual(8);
        }
      },
    ),
    { seed: 1, numRuns: 50 },
  );
});
