import { covers, type LineSpan } from '@inquest/rules/evidence';

export interface Definition extends LineSpan {
  /** With the names around it, such as `Client.send`. */
  name: string;
  name_line: number;
}

export const ownName = ({ name }: Definition): string =>
  name.replace(/^(?:\w+\.)+/, '');

/** The innermost definition that holds these lines. */
export const enclosing = (
  definitions: Definition[],
  span: LineSpan,
): Definition | undefined =>
  definitions.findLast((definition) => covers(definition, span));

export const membersOf = (
  definitions: Definition[],
  outer: Definition,
): Definition[] =>
  definitions.filter(
    (definition) => definition !== outer && covers(outer, definition),
  );

/** A line for each, with members under what holds them. */
export function outlineOf(definitions: Definition[]): string[] {
  return definitions.map((definition, index) => {
    const depth = definitions
      .slice(0, index)
      .filter((outer) => covers(outer, definition)).length;
    const name = depth > 0 ? ownName(definition) : definition.name;
    return `${' '.repeat(depth)}${name} ${definition.start_line}-${definition.end_line}`;
  });
}
