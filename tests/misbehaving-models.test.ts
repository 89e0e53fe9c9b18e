import {
  eventually,
  makeWorkspace,
  play,
  readFile,
  useTools,
} from '@inquest/testing';
import { describe, expect, it } from '@jest/globals';
import { join } from 'node:path';
import {
  expectTrueCitations,
  gate,
  scriptedStack,
  SHOP,
} from './support/scripted-stack';

const given = scriptedStack((url) => {
  const connections = {
    small: { url, context_tokens: 8192 },
    plain: { url, native_tools: false },
  };
  const folder = makeWorkspace({
    'connections.json': JSON.stringify({ connections }),
  });
  return {
    env: {
      INQUEST_CONNECTIONS: join(folder, 'connections.json'),
      INQUEST_MAX_AGENTS: '1',
      INQUEST_REQUEST_TIMEOUT_SECONDS: '2',
    },
  };
});

const isSecondChild = ({ question }) =>
  question.startsWith('About what it does');
const solverOfSecondChild = (move) => (prompt) =>
  prompt.role === 'solver' && isSecondChild(prompt) ? move(prompt) : undefined;

function expectOnlyR2Open({ run, report, root }, reason) {
  expect(run.phase).toBe('partial');
  expect(run.requirements.map(({ status }) => status)).toEqual([
    'verified',
    'unresolved',
    'verified',
  ]);
  expect(report.unresolved).toContainEqual({
    requirement_id: 'R2',
    reason: expect.stringMatching(reason),
  });
  expect(report.display_text).toContain('About what it does');
  expectTrueCitations(report, root);
}

describe('a model that misbehaves', () => {
  it('needs no repair for thoughts and a fence around its plan', async () => {
    const intercept = (prompt) =>
      prompt.role === 'planner'
        ? {
            text: `<think>maybe {a}</think>\n\`\`\`json\n${play(prompt).text}\n\`\`\``,
          }
        : undefined;
    expect((await given.finish({ intercept })).run).toMatchObject({
      phase: 'answered',
      budget: { requests: 4 },
    });
  });

  it('is stopped and named when it alternates two reads for ever', async () => {
    const intercept = solverOfSecondChild(({ turn }) => ({
      calls: [
        readFile(turn % 2 ? 'shop/payment.py' : 'shop/retry.py', 1, 10 + turn),
      ],
    }));
    const result = await given.finish({
      model: 'compatible:tree',
      budget: 'large',
      intercept,
    });
    expect(
      result.prompts.filter(
        (prompt) => prompt.role === 'solver' && isSecondChild(prompt),
      ).length,
    ).toBeLessThanOrEqual(6);
    expectOnlyR2Open(result, /kept repeating its reads/);
  });

  it.each([
    ['a file that does not exist', 'shop/ghost.py:1'],
    ['lines that it was not shown', 'shop/retry.py:900'],
  ])('is refused when it cites %s, and gets one repair', async (_, place) => {
    const intercept = ({ role, turn }) =>
      role === 'solver' && turn > 0
        ? { text: `It retries [${place}].` }
        : undefined;
    const { run, report, prompts } = await given.finish({ intercept });
    expect(
      prompts
        .filter(({ is_repair }) => is_repair)
        .map((prompt) => prompt.last_message),
    ).toEqual([expect.stringContaining(`${place}, which no agent was shown`)]);
    expect(run.requirements).toMatchObject([{ status: 'unresolved' }]);
    expect(report.claims).toEqual([]);
  });

  it('frees the only slot when a request two levels down is never answered', async () => {
    let hung = false;
    const intercept = ({ role, question }) =>
      role === 'solver' &&
      /^About.*: About/.test(question) &&
      !hung &&
      (hung = true)
        ? gate().opened
        : undefined;
    const { run } = await given.finish({
      model: 'compatible:nested',
      budget: 'large',
      intercept,
    });
    expect(run.phase).toBe('partial');
    expect(
      run.nodes.filter(({ status }) => status !== 'accepted'),
    ).toMatchObject([{ status: 'unresolved' }]);
    expect(run.budget.tokens.estimated).toBeGreaterThan(0);
  });

  it('never gets more than its 8,192 tokens of context, and sees every cut marked', async () => {
    const files = {
      ...SHOP,
      'bundle.js': 'var needle=1;'.repeat(70_000),
      'hits.txt': 'a needle in this line\n'.repeat(5000),
    };
    const greed = [
      [readFile('bundle.js')],
      [{ name: 'deep_search_files', arguments: { query: 'needle' } }],
      [readFile('shop/retry.py', 1)],
    ];
    const intercept = ({ role, turn }) =>
      role === 'solver' && greed[turn] ? { calls: greed[turn] } : undefined;
    const { run, prompts } = await given.finish({
      model: 'small:leaf',
      files,
      intercept,
    });
    expect(run.phase).toBe('answered');
    for (const { body } of prompts) {
      expect(
        Buffer.byteLength(body) / 3.2 + JSON.parse(body).max_tokens,
      ).toBeLessThanOrEqual(8192);
    }
    const results = JSON.parse(
      prompts.findLast(({ role }) => role === 'solver').body,
    ).messages.filter(({ role }) => role === 'tool');
    expect(results.map(({ content }) => /cut|stopped/i.test(content))).toEqual([
      true,
      true,
      true,
    ]);
  });

  it.each([
    [
      'as JSON in its text',
      {
        text: JSON.stringify({
          name: 'deep_read_file',
          arguments: { path: 'shop/retry.py', start_line: 1 },
        }),
      },
      false,
    ],
    [
      'with no id',
      { calls: [{ ...readFile('shop/retry.py', 1), id: null }] },
      false,
    ],
    [
      'cut off',
      {
        text: '{"name": "deep_read_file", "arguments": {"path": "shop/re',
        cut_off: true,
      },
      true,
    ],
  ])(
    'has a tool call %s run or repaired, never delivered',
    async (_, move, isRepaired) => {
      const { run, report, prompts } = await given.finish({
        intercept: ({ role, turn }) =>
          role === 'solver' && turn === 0 ? move : undefined,
      });
      expect(run.phase).toBe('answered');
      expect(report.display_text).not.toContain('deep_read_file');
      expect(prompts[2]).toMatchObject({
        is_repair: isRepaired,
        read: isRepaired ? [] : [{ path: 'shop/retry.py' }],
      });
    },
  );

  it('is told which tools there are when it invents one, and reads nothing outside', async () => {
    const calls = [
      { name: 'shell', arguments: { command: 'ls' } },
      readFile('../outside.txt'),
    ];
    const { run, prompts } = await given.finish({
      intercept: (prompt) =>
        prompt.role === 'solver' && prompt.turn === 0
          ? useTools(prompt, ...calls)
          : undefined,
    });
    expect(run.phase).toBe('answered');
    expect(prompts[2].text).toMatch(/deep_read_file[^]*outside the workspace/);
  });

  it('uses the same tools through text when it has no native calls', async () => {
    const { run, prompts } = await given.finish({ model: 'plain:leaf' });
    expect(run).toMatchObject({ phase: 'answered', budget: { requests: 4 } });
    expect(prompts[2]).toMatchObject({
      tools: 'text',
      read: [expect.anything()],
    });
  });
});

describe('one slot', () => {
  it('goes to waiting runs in turn', async () => {
    const [first, order] = [gate(), []];
    const log =
      (name) =>
      async ({ depth, role }) => {
        order.push(name);
        if (name === 'tree' && depth === 1 && role === 'planner')
          await first.opened;
      };
    const tree = await given.start({
      model: 'compatible:tree',
      intercept: log('tree'),
    });
    await eventually(() => expect(order).toHaveLength(3));
    const leaf = await given.start({ intercept: log('leaf') });
    await eventually(async () =>
      expect((await given.client.runs.events(leaf.id)).items).toHaveLength(2),
    );
    first.open();
    await Promise.all([tree, leaf].map(({ id }) => given.client.runs.wait(id)));
    // The tree had two more jobs queued before the leaf came, and always has some after that.
    expect(order.lastIndexOf('leaf')).toBeLessThan(order.length - 3);
  });
});
