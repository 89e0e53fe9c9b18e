import { bullets, cutToFit, inertLine } from '@inquest/text';

const MAX_LINE_CHARACTERS = 2000;

export const line = (text: string): string =>
  inertLine(cutToFit(text, MAX_LINE_CHARACTERS));

export const titled = (title: string, blocks: string[]): string[] =>
  blocks.length > 0 ? [`## ${title}`, ...blocks] : [];

export const listed = (title: string, items: string[]): string[] =>
  titled(title, items.length > 0 ? [bullets(items)] : []);

/** One remark is too little for a heading. */
export const remarks = (title: string, items: string[]): string[] =>
  items.length === 1 ? [`**${title}:** ${items[0]}`] : listed(title, items);
