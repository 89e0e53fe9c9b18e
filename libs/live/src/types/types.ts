import type { SourceType } from '../source-type';
import { kubernetes } from './kubernetes';
import { loki } from './loki';
import { prometheus } from './prometheus';

/** By the `type` that the operator's file gives. */
export const SOURCE_TYPES = new Map<string, SourceType>([
  ['prometheus', prometheus],
  ['loki', loki],
  ['kubernetes', kubernetes],
]);
