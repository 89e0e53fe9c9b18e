import type { Artifact } from '@inquest/contracts';

export interface Place {
  kind: 'definition' | 'section';
  name: string;
}

const MAX_TITLE_CHARACTERS = 200;
const PROSE = /\.(md|mdx|markdown|rst|txt|adoc)$/i;
const HEADING = /^#{1,6} +(.+)/;
const UNDERLINE = /^([=\-~^`])\1{3,}\s*$/;

const MODIFIERS =
  '(?:(?:export|default|declare|pub(?:\\(\\w+\\))?|public|private|protected|static|abstract|final|async|override) +)';
const DEFINITIONS = [
  `^\\s*${MODIFIERS}*(?:def|class|function\\*?|fn|fun|func(?: \\([^)]*\\))?|interface|struct|enum|trait|type) +(\\w+)(?=\\s*(?:[(:<{=]|extends|implements|struct|interface))`,
  `^${MODIFIERS}*const +(\\w+)`,
  `^\\s*${MODIFIERS}+(?:[\\w<>[\\]]+ +)?(\\w+)\\(`,
].map((pattern) => new RegExp(pattern));

/** The heading or definition that starts on this line, if one does. */
export function titleAt(
  path: string,
  lines: string[],
  index: number,
): Place | undefined {
  const line = lines[index] ?? '';
  if (line.length > MAX_TITLE_CHARACTERS) return undefined;
  if (PROSE.test(path)) {
    // Inside a code fence, `#` starts a comment.
    const fences = () =>
      lines.slice(0, index).filter((above) => above.startsWith('```')).length;
    const heading = HEADING.exec(line)?.[1];
    const underlined = UNDERLINE.test(lines[index + 1] ?? '') && line;
    const name = (heading && fences() % 2 === 0 ? heading : underlined) || '';
    return name.trim() ? { kind: 'section', name: name.trim() } : undefined;
  }
  const name = DEFINITIONS.map((d) => d.exec(line)?.[1]).find(Boolean);
  return name ? { kind: 'definition', name } : undefined;
}

/** The section or definition around a line, as far as the artifact shows. */
export function placeOf(
  { path, text }: Artifact,
  index: number,
): Place | undefined {
  const lines = text.split('\n');
  // A comment or a decorator belongs to what follows it.
  let from = index;
  while (!PROSE.test(path) && PREAMBLE.test(lines[from] ?? '')) from++;
  let depth = Infinity;
  const names: string[] = [];
  for (let at = from; at >= 0; at--) {
    const indent = (lines[at] ?? '').search(/\S/);
    const title = titleAt(path, lines, at);
    if (title?.kind === 'section') return title;
    if (title && indent < depth) names.unshift(title.name);
    // The `) -> T:` that closes a long signature does not end the definition.
    if (indent >= 0 && !/^\s*\)/.test(lines[at] ?? '')) {
      depth = Math.min(depth, indent);
    }
  }
  // A type's method is worth naming; a function's inner helper is not.
  const name = names.slice(0, /^[A-Z]/.test(names[0] ?? '') ? 2 : 1).join('.');
  return name ? { kind: 'definition', name } : undefined;
}

const PREAMBLE = /^\s*(@\w|\/\*|\*|\/\/)/;
