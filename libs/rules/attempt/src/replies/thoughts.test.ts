import { expect, it } from '@jest/globals';
import { withoutThoughts } from './thoughts';

const ANSWER = 'The pool is exhausted.';

it.each([
  `Perhaps DNS, or perhaps not.</think>${ANSWER}`,
  `Perhaps DNS\n</think>\n\n${ANSWER}`,
  `Perhaps DNS </think> ${ANSWER}`,
  `One.</think>Two.</think>${ANSWER}`,
  `<think>DNS?</think>${ANSWER}`,
  ` <THINK>\nDNS?\n</THINK>\n${ANSWER}`,
  `<think></think><thinking>DNS?</thinking>\n<reasoning>No.</reasoning>${ANSWER}`,
  `<think><think>DNS?</think>No.</think>${ANSWER}`,
  `<think>It waits for \`</think>\`, or for </think> alone. "Odd \`\`\`</think>${ANSWER}`,
  `<think> it is the pool </think> ${ANSWER}`,
  `[THINK]DNS?[/THINK]${ANSWER}`,
  `◁think▷DNS?◁/think▷${ANSWER}`,
  `<seed:think>DNS?</seed:think>${ANSWER}`,
  `${ANSWER}\n<think>Was that right?</think>`,
  `${ANSWER}\n<think>Was that ri`,
  `${ANSWER}</think>\n`,
])('drops the thoughts of %j', (text) =>
  expect(withoutThoughts(text)).toBe(ANSWER),
);

it.each([
  'The parser waits for `</think>` and never gets it.',
  'The parser waits for </think> and never gets it.',
  'It waits for "</think>". Then it stops.',
  "It waits for '</think>' (or </thinking>).",
  'It wraps them in <think> and </think>, which are stripped.',
  'It emits <think>Some text</think> Before the answer.',
  '<think> tags are never closed by this model.',
  'Look:\n```\n<think>\nhm\n</think>\n```\nThat is all.',
  '{"answer": "It ends.</think>Then <think>more."}',
  'Here: {"answer": "A \\" and</think>\\n{"}',
])('keeps all of %j', (text) => expect(withoutThoughts(text)).toBe(text));

it('leaves nothing of thoughts that were cut off', () =>
  expect(withoutThoughts('<think>\nThe answer is {"a": 1} or')).toBe(''));
