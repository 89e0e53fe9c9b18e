import { MAX_PAGE_ITEMS } from '@inquest/client';
import { Flag } from './command';
import { wholeNumber } from './quantity';

export const limitFlag = () =>
  new Flag('-n, --limit <n>', 'how many (default: 50)').argParser(
    wholeNumber({ min: 1, max: MAX_PAGE_ITEMS }),
  );

export const cursorFlag = () =>
  new Flag('--cursor <cursor>', 'go on where a listing stopped');
