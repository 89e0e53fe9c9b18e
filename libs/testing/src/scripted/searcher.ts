import { lineRange } from '@inquest/text';
import type { ScriptedCall } from './moves';
import type { Prompt } from './prompt';

/** The `Class.method` that the question names. */
const symbolIn = ({ question }: Prompt) =>
  /`([\w.]+)`/.exec(question)?.[1] ?? 'main';

const nameIn = (prompt: Prompt) => symbolIn(prompt).replace(/.*\./, '');

/** Reads the method by its name, and searches for its mentions and for its calls. */
export const searches = (prompt: Prompt): ScriptedCall[] => [
  { name: 'deep_read_file', arguments: { symbol: symbolIn(prompt) } },
  { name: 'deep_search_files', arguments: { query: `.${nameIn(prompt)}(` } },
  { name: 'deep_search_files', arguments: { query: nameIn(prompt) } },
];

/** Cites the method, the search for its calls, and a hit in a file that was never read. */
export function findings(prompt: Prompt): string {
  const [method] = prompt.read;
  const [, search, count] = /^(@searches\/\w+): (\d+)/m.exec(prompt.text) ?? [];
  if (!method) return 'Blocked: There is no such method.';
  const hit = prompt.read.find(({ path }) => path !== method.path);
  return [
    `\`${symbolIn(prompt)}\` is defined here [${lineRange(method)}].`,
    `${count === '0' ? 'Nothing' : 'Something'} calls it [${search}].`,
    ...(hit ? [`Another file mentions it [${lineRange(hit)}].`] : []),
  ].join(' ');
}
