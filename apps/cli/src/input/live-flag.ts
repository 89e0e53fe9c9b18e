import { Flag } from './command';

export const liveFlag = (help: string) =>
  new Flag('--live <name>', help).argParser((name, earlier?: string) =>
    earlier ? `${earlier},${name}` : name,
  );
