import type { MarkedToken, Token } from 'marked';
import { clean } from './clean';
import { widthOf } from './columns';
import { unbroken } from './layout';
import type { Canvas } from './screen';

export const inline = (tokens: Token[], canvas: Canvas): string =>
  tokens.map((token) => span(token as MarkedToken, canvas)).join('');

function span(token: MarkedToken, canvas: Canvas): string {
  const { paint } = canvas;
  switch (token.type) {
    case 'strong':
      return paint.bold(inline(token.tokens, canvas));
    case 'em':
      return paint.italic(inline(token.tokens, canvas));
    case 'codespan': {
      const fits = widthOf(token.text) < canvas.width;
      return paint.cyan(fits ? unbroken(token.text) : token.text);
    }
    case 'br':
      return '\n';
    case 'checkbox':
      return '';
    case 'link':
    case 'image': {
      // The address is always shown, so a label cannot pass for another one.
      const label = inline(token.tokens, canvas);
      if (token.raw === token.text || label === token.href) return label;
      return `${label} ${paint.dim(`(${clean(token.href)})`)}`;
    }
    case 'text':
      return token.tokens ? inline(token.tokens, canvas) : plain(token.text);
    case 'escape':
      return token.text;
    // HTML is text, and struck-out words keep their marks where there is no colour.
    default:
      return plain(token.raw);
  }
}

/** The lexer decodes references such as `&#27;`, so its text is cleaned again. */
const plain = (text: string) => clean(text).replaceAll('\n', ' ');
