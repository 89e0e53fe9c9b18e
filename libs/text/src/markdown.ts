import { Lexer, walkTokens, type Token } from 'marked';
import { oneLine } from './wording';

/** Text that shows exactly as it is, with none of it read as Markdown. */
export const escapeMarkdown = (text: string): string =>
  text
    .replace(
      /[\\`*[\]<>|~]|&(?=#?\w+;)|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu,
      '\\$&',
    )
    .replace(/^([ \t]*)([#+=-])/gm, '$1\\$2')
    .replace(/^([ \t]*\d+)([.)])/gm, '$1\\$2');

function backticksAround(text: string, least: number): string {
  const runs = text.match(/`+/g) ?? [];
  return '`'.repeat(
    runs.reduce((longest, run) => Math.max(longest, run.length + 1), least),
  );
}

/** A code block that nothing inside it can close. */
export function fenced(text: string, language = ''): string {
  const fence = backticksAround(text, 3);
  return `${fence}${language}\n${text}\n${fence}`;
}

export function codeSpan(text: string): string {
  const ticks = backticksAround(text, 1);
  const padding = text.includes('`') ? ' ' : '';
  return `${ticks}${padding}${oneLine(text)}${padding}${ticks}`;
}

export const bullets = (items: readonly string[]): string =>
  items.map((item) => `- ${item}`).join('\n');

/** The cells go in as they are, so none may hold a bar or a line break. */
export const markdownTable = (header: string[], rows: string[][]): string =>
  [header, header.map(() => '---'), ...rows]
    .map((cells) => `| ${cells.join(' | ')} |`)
    .join('\n');

/** Markup that would fetch something, run something or hide where it leads. */
function activeMarkup(markdown: string): string[] {
  const found: string[] = [];
  void walkTokens(Lexer.lex(markdown), (token) => {
    const isBareUrl = token.type === 'link' && token.raw === token.text;
    if (['html', 'image', 'link', 'def'].includes(token.type) && !isBareUrl)
      found.push(token.raw);
  });
  return found;
}

function escapeActiveMarkup(markdown: string): string {
  const lines = new Set(
    activeMarkup(markdown).flatMap((raw) => raw.trim().split('\n')),
  );
  return [...lines].reduce(
    (text, line) => text.replaceAll(line, () => escapeMarkdown(line)),
    markdown,
  );
}

/** Keeps a block inside its section: no heading of the report's own rank, no fence left open. */
function confine(block: Token, lowering: number): string {
  if (block.type === 'heading' && lowering > 0)
    return `${'#'.repeat(Math.min(6, Number(block.depth) + lowering))} ${oneLine(String(block.text))}${block.raw.slice(block.raw.trimEnd().length)}`;
  if (block.type !== 'code') return block.raw;
  return `${fenced(String(block.text), /^[\w+#-]*/.exec(String(block.lang ?? ''))?.[0])}\n\n`;
}

/** A model's Markdown with its formatting kept, and its HTML, images and links shown as text. */
export function inertMarkdown(markdown: string): string {
  const blocks = Lexer.lex(escapeActiveMarkup(markdown), { gfm: true });
  // All headings move by the same step, so that each stays under its own.
  const highest = blocks.reduce(
    (depth, block) =>
      block.type === 'heading' ? Math.min(depth, Number(block.depth)) : depth,
    3,
  );
  const inert = blocks
    .map((block) => confine(block, 3 - highest))
    .join('')
    .replace(/```\n{3,}/g, '```\n\n')
    .trim();
  // Escaping one construct can expose another; then no formatting is kept at all.
  return activeMarkup(inert).length === 0 ? inert : escapeMarkdown(markdown);
}

/** A model's sentence for use inside a line: code spans are kept, and all else is text. */
export const inertLine = (text: string): string =>
  oneLine(text)
    .split(/(?<![`\\])`([^`]+)`(?!`)/)
    .map((piece, index) =>
      index % 2 === 1 ? codeSpan(piece) : escapeMarkdown(piece),
    )
    .join('');

export const section = (title: string, ...blocks: string[]): string =>
  [`# ${title}`, ...blocks].join('\n\n');

/** Changes each line that is not in a code block. */
export function mapProse(
  markdown: string,
  change: (line: string) => string,
): string {
  let fence = '';
  return markdown
    .split('\n')
    .map((line) => {
      const marks = /^\s*(`{3,}(?=[^`]*$)|~{3,})/.exec(line)?.[1] ?? '';
      if (!fence && !marks) return change(line);
      fence = fence ? (marks.startsWith(fence) ? '' : fence) : marks;
      return line;
    })
    .join('\n');
}
