import type { ChatPlatform } from '@inquest/contracts';
import type { Environment } from '@inquest/service';
import type { Adapter } from '../adapter';
import { discord } from './discord';
import { mattermost } from './mattermost';
import { slack } from './slack';

export const ADAPTERS: Record<
  ChatPlatform,
  (environment: Environment) => Adapter
> = { slack, mattermost, discord };
