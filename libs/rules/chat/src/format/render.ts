import { printable } from '@inquest/text';
import { Lexer, type MarkedToken, type Token, type Tokens } from 'marked';

export const FENCE = '```';
/** Unseen, and it keeps the characters on either side from being read as one. */
export const ZERO_WIDTH_SPACE = '\u200b';
/** A part never ends inside a code span, so a longer one is shown as plain text. */
export const MAX_SPAN_CHARACTERS = 200;

/** How one platform spells formatting, and how text is kept from being taken for any. */
export interface Dialect {
  text(text: string): string;
  code(text: string): string;
  strong: string;
  em: string;
  del: string;
  bullet: string;
}

/**
 * Markdown in a platform's dialect. Links, images and HTML come out as text. Every code block is
 * fenced at the start of a line, and three backticks occur nowhere else.
 */
export const render = (markdown: string, dialect: Dialect): string =>
  blocks(Lexer.lex(printable(markdown)), dialect).join('\n\n');

const blocks = (tokens: Token[], dialect: Dialect): string[] =>
  (tokens as MarkedToken[])
    .map((token) => block(token, dialect))
    .filter(Boolean);

function block(token: MarkedToken, dialect: Dialect): string {
  switch (token.type) {
    case 'space':
      return '';
    case 'code':
      return codeBlock(token.text, dialect);
    case 'table':
      return codeBlock(token.raw.trim(), dialect);
    case 'heading': {
      const { strong } = dialect;
      const title = inline(token.tokens, { ...dialect, strong: '' });
      return title && `${strong}${title}${strong}`;
    }
    case 'paragraph':
    case 'text':
      return inline(token.tokens ?? [token], dialect);
    case 'blockquote':
      return prefixProse('> ', blocks(token.tokens, dialect).join('\n'));
    case 'list':
      return list(token, dialect);
    default:
      return dialect.text(token.raw.trim());
  }
}

function list({ items, start }: Tokens.List, dialect: Dialect): string {
  const lines = items.map((item, index) => {
    const marker = start === '' ? dialect.bullet : `${start + index}.`;
    const body = blocks(item.tokens, dialect).join('\n');
    const indented = prefixProse(' '.repeat(marker.length + 1), body);
    return `${marker}${body.startsWith(FENCE) ? '\n' : ' '}${indented.trimStart()}`;
  });
  return lines.join('\n');
}

function codeBlock(code: string, dialect: Dialect): string {
  const unfenced = code.replace(/`(?=``)/g, `\`${ZERO_WIDTH_SPACE}`);
  return `${FENCE}\n${dialect.code(unfenced)}\n${FENCE}`;
}

/** No platform nests a code block reliably, so those stay at the margin. */
function prefixProse(prefix: string, text: string): string {
  let isCode = false;
  const lines = text.split('\n').map((line) => {
    if (line === FENCE) isCode = !isCode;
    return isCode || line === FENCE ? line : prefix + line;
  });
  return lines.join('\n');
}

/** Neighbouring texts are escaped as one, so that no mention or address hides across them. */
function inline(tokens: Token[], dialect: Dialect): string {
  let [rendered, text] = ['', ''];
  for (const token of tokens as MarkedToken[]) {
    const markup = marked(token, dialect);
    if (markup === undefined) text += literal(token);
    else [rendered, text] = [rendered + dialect.text(text) + markup, ''];
  }
  return rendered + dialect.text(text);
}

function marked(token: MarkedToken, dialect: Dialect): string | undefined {
  switch (token.type) {
    case 'strong':
    case 'em':
    case 'del': {
      const mark = dialect[token.type];
      return `${mark}${inline(token.tokens, dialect)}${mark}`;
    }
    case 'codespan':
      return token.text.length > MAX_SPAN_CHARACTERS || token.text.includes('`')
        ? undefined
        : `\`${dialect.code(token.text)}\``;
    default:
      return undefined;
  }
}

const literal = (token: MarkedToken): string =>
  token.type === 'escape' || token.type === 'codespan' ? token.text : token.raw;
