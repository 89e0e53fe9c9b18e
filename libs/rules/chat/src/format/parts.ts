import type { ChatPlatform } from '@inquest/contracts';
import type { ChatNotice } from '../notice';
import { discordPosts } from './discord';
import { mattermostPosts } from './mattermost';
import { slackPosts } from './slack';

const POSTS: Record<ChatPlatform, (notice: ChatNotice) => object[]> = {
  slack: slackPosts,
  mattermost: mattermostPosts,
  discord: discordPosts,
};

/** The JSON of each post, in order and within the platform's limits, without where it goes. */
export const chatParts = (
  platform: ChatPlatform,
  notice: ChatNotice,
): string[] => POSTS[platform](notice).map((post) => JSON.stringify(post));
