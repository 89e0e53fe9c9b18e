import { expect, it } from '@jest/globals';
import fc from 'fast-check';
import { Models } from '../models';
import { ask } from '../test-bench';

const QUESTION = 'How is the session cookie signed?';

async function answer(name, files = {}, question = QUESTION) {
  const artifacts = Object.entries(files).map(([path, text]) => ({
    kind: 'file',
    path,
    text: `${text}\n`,
    start_line: 1,
    end_line: text.split('\n').length,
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
  return reply.text;
}

it('plans a leaf and assesses nothing', async () => {
  expect(await answer('root_plan')).toBe('{"decision":"leaf"}');
  expect(await answer('review')).toContain('not_assessed');
});

it('cites the lines that matter', async () => {
  const method =
    '    def sign_cookie(self, session):\n        key = self.key\n        return dumps(session, key)';
  const section = '## Cookies\n\nThe session is signed.\nNobody can edit it.';
  const said = await answer('candidate', {
    'app.py': `from web import session, cookie, signing\n\nclass Store:\n    def clear(self):\n        pass\n\n${method}\n\n    def other(self):\n        pass`,
    'guide.md': `# Guide\n\nInstall it.\n\n${section}\n\n## Logs\n\nThey rotate.`,
  });
  expect(said.split('\n')).toEqual([
    '- `app.py` mentions “session”, “cookie” and “signed” [app.py:7-9] [neutral].',
    '- `guide.md` mentions “session”, “cookie” and “signed” [guide.md:5-8] [neutral].',
  ]);
});

it('makes nothing of one stray word', async () => {
  const files = { 'app.py': 'def best(match):\n    a = 1\n    return match' };
  expect(
    await answer(
      'candidate',
      files,
      'What is the best recipe for sourdough bread?',
    ),
  ).toMatch(/^Blocked: No passage .* fits/);
});

it('cites only a few lines, from at most five artifacts', async () => {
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
    .map((lines) => ['session cookie', ...lines].join('\n'));
  await fc.assert(
    fc.asyncProperty(
      fc.array(file, { minLength: 1, maxLength: 8 }),
      async (texts) => {
        const places = [
          ...(await answer('candidate', { ...texts })).matchAll(
            /\[(\d):(\d+)(?:-(\d+))?\]/g,
          ),
        ];
        expect(places.length).toBeGreaterThan(0);
        expect(places.length).toBeLessThanOrEqual(5);
        for (const [, path, first, last = first] of places) {
          expect(last - first).toBeLessThan(8);
          expect(
            texts[path]
              .split('\n')
              .slice(first - 1, last)
              .join('\n').length,
          ).toBeLessThanOrEqual(800);
        }
      },
    ),
    { seed: 1, numRuns: 50 },
  );
});
