import type { ChatNotice } from '../notice';
import { commonmark } from './commonmark';
import { render } from './render';
import { split } from './split';

const MAX_CHARACTERS = 2000;
const ACTION_ROW = 1;
const GREY_BUTTON = { type: 2, style: 2 };

export const DISCORD_FLAGS = { suppress_embeds: 4, ephemeral: 64 };

export function discordPosts({ markdown, buttons }: ChatNotice): object[] {
  const texts = split(render(markdown, commonmark), MAX_CHARACTERS);
  const components = buttons.map(({ id, label }) => ({
    ...GREY_BUTTON,
    custom_id: id,
    label,
  }));
  return texts.map((content, index) => ({
    content,
    allowed_mentions: { parse: [] },
    flags: DISCORD_FLAGS.suppress_embeds,
    ...(components.length > 0 &&
      index === texts.length - 1 && {
        components: [{ type: ACTION_ROW, components }],
      }),
  }));
}
