import { ZERO_WIDTH_SPACE, type Dialect } from './render';

/** Both platforms make a link of a bare address, and may fetch it for a preview. */
const ADDRESS = /:(?=\/\/)|www\d*(?=\.)/gi;

/** The Markdown of Mattermost and Discord. Neither reads a mention inside code. */
export const commonmark: Dialect = {
  text: (text) =>
    text
      .replace(/[\\`*_[\]<>|~#&$]|^[-+=]/gm, '\\$&')
      .replace(ADDRESS, `$&${ZERO_WIDTH_SPACE}`)
      .replaceAll('@', `@${ZERO_WIDTH_SPACE}`),
  code: (text) => text,
  strong: '**',
  em: '*',
  del: '~~',
  bullet: '-',
};
