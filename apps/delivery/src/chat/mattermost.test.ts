import { expect, it } from '@jest/globals';
import { ChatSender } from './chat-sender';
import { mattermost } from './mattermost';

it('names the missing variable when a reply is due and the site is not set', async () => {
  const poster = mattermost({ read: (schema) => schema.parse({}) });
  const to = {
    type: 'mattermost',
    channel_id: 'c',
    only_for: 'u',
    reply_to: 'https://chat.invalid/hooks/commands/1',
  };
  const part = { index: 0, text: '{"message":"Hello."}' };
  expect(await new ChatSender('mattermost', poster).post(to, part)).toEqual({
    error: expect.stringContaining('INQUEST_MATTERMOST_URL'),
    is_final: true,
  });
});
