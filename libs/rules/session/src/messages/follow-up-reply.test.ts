import { expect, it } from '@jest/globals';
import { followUpReply } from './follow-up-reply';

const replyTo = (text) => followUpReply('run-1', { kind: 'replied', text });

it("shows an answer without the model's thoughts", () => {
  expect(replyTo('<think>Hm.</think>\nSince Monday.')).toMatchObject({
    kind: 'answer',
    text: expect.stringMatching(/^Since Monday\./),
  });
});

it.each([' ', '<think>Hm.</think>', '<think>\nCut off in the mid'])(
  'takes %j for no answer',
  (text) => {
    expect(replyTo(text)).toMatchObject({
      kind: 'refusal',
      text: expect.stringContaining('The model replied with nothing.'),
    });
  },
);
