import { describe, expect, it } from '@jest/globals';
import { z } from 'zod';
import { readReply } from './read';
import { toolCallsIn } from './tool-calls';

const Reply = z.object({
  decision: z.enum(['leaf', 'too_big']),
  note: z.string().optional(),
});
const read = (text, cut_off = false) =>
  readReply({ text, cut_off }, 'decision', Reply);

describe('readReply', () => {
  it.each([
    '<think>maybe {a}</think>\n```json\n{"decision": "leaf"}\n```',
    '<think>or {"decision": "too_big"}?</think>{"decision": "leaf"}',
    'the template opened this, so {"decision": "too_big"}</think>\n{"decision": "leaf"}',
    'Sure! Here it is: {"decision": "leaf"} I hope that helps {really}.',
    "{decision: 'leaf',}",
    '{"decision": " Leaf "}',
    '{"decision": "leaf"',
  ])('reads %j', (text) =>
    expect(read(text)).toEqual({ value: { decision: 'leaf' } }),
  );

  it('leaves braces, fences and tags inside strings alone', () => {
    const note = '} ``` </think> {"decision": "too_big"} \\';
    expect(read(JSON.stringify({ decision: 'leaf', note }))).toEqual({
      value: { decision: 'leaf', note },
    });
  });

  it('takes nothing from thoughts, even when the reply is no good', () => {
    expect(read('<think>{"decision": "leaf"}</think>I give up.').fault).toMatch(
      /no JSON object/,
    );
  });

  it('refuses a cut reply even though it parses, and names a wrong field', () => {
    expect(read('{"decision": "leaf"}', true).fault).toMatch(/cut off/);
    expect(read('{"decision": "leaf", "note": 3}').fault).toMatch(/^note: /);
  });
});

describe('toolCallsIn', () => {
  const OFFERED = ['deep_read_file', 'deep_list_files'];

  it("takes no other program's call, shown in an answer, for one", () =>
    expect(
      toolCallsIn('It sends {"name": "add", "arguments": {}}', OFFERED),
    ).toEqual([]));

  it.each([
    '{"tool": "deep_read_file", "arguments": {"path": "a"}}',
    '<tool_call>\n{"name": "deep_read_file", "parameters": {"path": "a"}}\n</tool_call>',
    '{"tool_calls": [{"function": {"name": "deep_read_file", "arguments": "{\\"path\\": \\"a\\"}"}}]}',
    'I will read it. [{"tool": "deep_read_file", "path": "a"}]',
  ])('reads %j', (text) =>
    expect(toolCallsIn(text, OFFERED)).toEqual([
      { name: 'deep_read_file', input: { path: 'a' } },
    ]),
  );

  it('finds none in a reply that goes on to answer', () => {
    expect(
      toolCallsIn(
        'I ran {"tool": "deep_list_files", "arguments": {}} so {"decision": "leaf"}',
        OFFERED,
      ),
    ).toEqual([]);
  });
});
