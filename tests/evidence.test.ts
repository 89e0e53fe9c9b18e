import { expect, it } from '@jest/globals';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scriptedStack } from './support/scripted-stack';

const given = scriptedStack();

it('cites a method by its name, a hit that it never read, and a search that a new call turns stale', async () => {
  const { id, run, report, root } = await given.finish({
    model: 'compatible:search',
    problem: 'Does anything call `Card.refund`?',
    files: {
      'card.py':
        'class Card:\n    def charge(self):\n        pass\n\n    def refund(self):\n        pass\n',
      'NOTES.md': 'A refund takes days.\n',
    },
  });
  expect(run.phase).toBe('answered');
  expect(report.claims).toMatchObject([
    {
      citations: [
        { kind: 'file', path: 'card.py', start_line: 5, end_line: 6 },
      ],
    },
    {
      text: 'Nothing calls it.',
      status: 'verified',
      citations: [
        { kind: 'search', quote: expect.stringContaining('No matches.') },
      ],
    },
    {
      citations: [
        { kind: 'file', path: 'NOTES.md', quote: 'A refund takes days.' },
      ],
    },
  ]);
  expect(report.display_text).toContain(
    'Nothing calls it (0 matches for `.refund(`).',
  );
  expect(await given.client.runs.verify(id)).toMatchObject({
    current: 3,
    summary: report.stop_reason,
  });

  writeFileSync(join(root, 'shop.py'), 'card.refund()\n');
  expect(await given.client.runs.verify(id)).toMatchObject({
    claims: [
      { status: 'verified' },
      { status: 'stale' },
      { status: 'verified' },
    ],
    requirements: [{ status: 'provisional' }],
  });
});

it('amends a disputed claim in two further jobs, with no replan', async () => {
  const { run, report } = await given.finish({ model: 'compatible:amend' });
  expect(run).toMatchObject({
    phase: 'answered',
    budget: { jobs: 5, requests: 6 },
    nodes: [{ replans: 0 }],
  });
  expect(report.claims).toMatchObject([
    { text: 'This is the amended claim.', status: 'verified' },
  ]);
});
