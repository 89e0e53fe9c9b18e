import { Lexer, type MarkedToken, type Token, type Tokens } from 'marked';
import { clean } from './clean';
import { codeBlock } from './code';
import { inline } from './markdown-inline';
import { columnWidths, pad } from './columns';
import { heading, narrow, prefix, spaced, table, wrap } from './layout';
import type { Canvas } from './screen';

/** Markdown as terminal text, laid out alike with and without colour. */
export function markdown(text: string, canvas: Canvas): string[] {
  return blocks(Lexer.lex(clean(text)), canvas);
}

/** Code and lists sit directly under the text that introduces them. */
function blocks(tokens: Token[], canvas: Canvas): string[] {
  const groups: string[][] = [];
  let follows_text = false;
  for (const token of tokens as MarkedToken[]) {
    const lines = block(token, canvas);
    if (lines.length === 0) continue;
    const attaches = follows_text && ['code', 'list'].includes(token.type);
    groups.push(attaches ? (groups.pop() ?? []).concat(lines) : lines);
    follows_text = ['paragraph', 'text'].includes(token.type);
  }
  return spaced(groups);
}

function block(token: MarkedToken, canvas: Canvas): string[] {
  const { paint } = canvas;
  switch (token.type) {
    case 'space':
    case 'def':
    case 'checkbox':
      return [];
    case 'heading': {
      const title = inline(token.tokens, canvas);
      return token.depth === 2
        ? heading(title, canvas)
        : wrap(paint.bold(title), canvas);
    }
    case 'paragraph':
      return wrap(inline(token.tokens, canvas), canvas);
    case 'code':
      return codeBlock(token.text, canvas);
    case 'blockquote': {
      const bar = `${paint.dim('▎')} `;
      return prefix(blocks(token.tokens, narrow(canvas, 2)), bar, bar);
    }
    case 'list':
      return list(token, canvas);
    case 'table':
      return grid(token, canvas);
    case 'hr':
      return [paint.dim('─'.repeat(canvas.width))];
    case 'html':
      return wrap(token.text.trimEnd(), canvas);
    default:
      return wrap(inline([token], canvas), canvas);
  }
}

function list({ items, start, loose }: Tokens.List, canvas: Canvas): string[] {
  const markers = items.map(({ task, checked }, index) => {
    if (task) return checked ? '☑' : '☐';
    return start === '' ? '•' : `${start + index}.`;
  });
  const columns = (markers.at(-1)?.length ?? 0) + 1;
  const rendered = items.map(({ tokens }, index) => {
    const lines = blocks(tokens, narrow(canvas, columns));
    return prefix(
      lines.length > 0 ? lines : [''],
      pad(canvas.paint.dim(markers[index] ?? ''), columns),
    );
  });
  return loose ? spaced(rendered) : rendered.flat();
}

/** A table too wide for its columns becomes one short record for each row. */
function grid({ header, rows }: Tokens.Table, canvas: Canvas): string[] {
  const cells = (row: Tokens.TableCell[]) =>
    row.map(({ tokens }) => inline(tokens, canvas));
  const titles = cells(header).map(canvas.paint.bold);
  const body = rows.map(cells);

  const widths = columnWidths([titles, ...body]);
  const columns = widths.reduce((sum, width) => sum + width + 2, -2);
  if (columns <= canvas.width) return table([titles, ...body], canvas);
  return spaced(
    body.map((row) =>
      table(
        row.map((cell, column) => [titles[column] ?? '', cell]),
        canvas,
      ),
    ),
  );
}
