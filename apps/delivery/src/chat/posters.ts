import type { ChatPlatform } from '@inquest/contracts';
import type { Environment } from '@inquest/service';
import { discord } from './discord';
import { mattermost } from './mattermost';
import type { Poster } from './poster';
import { slack } from './slack';

export const POSTERS: Record<
  ChatPlatform,
  (environment: Environment) => Poster
> = { slack, mattermost, discord };
