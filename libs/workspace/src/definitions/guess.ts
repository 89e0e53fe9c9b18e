import { definedName, isCode } from '@inquest/ranking';
import { isBlank } from '@inquest/rules/evidence';
import type { Definition } from './definition';

const PROSE = /\.(md|mdx|markdown|rst|txt|adoc)$/i;
const HEADING = /^#{1,6} +(.{1,200})$/;
const UNDERLINE = /^([=\-~^`])\1{3,}\s*$/;

/** For a text with no grammar: the sections of prose, or what looks like a definition with all that is indented under it. */
export function guessNames(path: string, lines: string[]): Definition[] {
  if (PROSE.test(path)) return sections(lines);
  if (!isCode(path)) return [];
  return lines.flatMap((line, index) => {
    const name = definedName(line);
    return name
      ? {
          name,
          name_line: index + 1,
          start_line: index + 1,
          end_line: endOfBlock(lines, index),
        }
      : [];
  });
}

function endOfBlock(lines: string[], start: number): number {
  const depth = lines[start]?.search(/\S/) ?? 0;
  let end = start + 1;
  for (let index = end; index < lines.length; index++) {
    const line = lines[index] ?? '';
    if (isBlank(line)) continue;
    if (line.search(/\S/) <= depth && !/^\s*[){]/.test(line))
      return /^\s*(\}|end\b)/.test(line) ? index + 1 : end;
    end = index + 1;
  }
  return end;
}

function sections(lines: string[]): Definition[] {
  let isInFence = false;
  const titles = lines.flatMap((line, index) => {
    if (line.startsWith('```')) isInFence = !isInFence;
    const underlined =
      line.length <= 200 && UNDERLINE.test(lines[index + 1] ?? '') ? line : '';
    const name = isInFence
      ? ''
      : (HEADING.exec(line)?.[1] ?? underlined).trim();
    return name ? { name, name_line: index + 1, start_line: index + 1 } : [];
  });
  return titles.map((title, index) => ({
    ...title,
    end_line: (titles[index + 1]?.start_line ?? lines.length + 1) - 1,
  }));
}
