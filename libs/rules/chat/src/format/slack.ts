import { abridge } from '@inquest/text';
import type { ChatNotice } from '../notice';
import { render, type Dialect } from './render';
import { split } from './split';

/** Of a section block. Past it, Slack refuses the whole post. */
const MAX_CHARACTERS = 3000;
const PREVIEW_CHARACTERS = 150;

/** All that Slack asks for. It also disarms `<!here>`, `<@U1>` and disguised links. */
const escape = (text: string) =>
  text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');

const mrkdwn: Dialect = {
  // A backtick cannot be escaped, so its look-alike stands in.
  text: (text) => escape(text).replaceAll('`', 'ˋ'),
  code: escape,
  strong: '*',
  em: '_',
  del: '~',
  bullet: '•',
};

export function slackPosts({ markdown, buttons }: ChatNotice): object[] {
  const texts = split(render(markdown, mrkdwn), MAX_CHARACTERS);
  const elements = buttons.map(({ id, label }) => ({
    type: 'button',
    action_id: id,
    text: { type: 'plain_text', text: label },
  }));
  return texts.map((text, index) => ({
    // Shown in notifications. An entity that is cut short is dropped.
    text: abridge(text, PREVIEW_CHARACTERS).replace(/&\w*…$/, '…'),
    parse: 'none',
    unfurl_links: false,
    unfurl_media: false,
    blocks: [
      // Unless it is verbatim, Slack makes mentions and links of plain words.
      { type: 'section', text: { type: 'mrkdwn', text, verbatim: true } },
      ...(elements.length > 0 && index === texts.length - 1
        ? [{ type: 'actions', elements }]
        : []),
    ],
  }));
}
