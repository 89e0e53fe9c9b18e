const MODIFIERS =
  /^\s*(?:(?:export|default|declare|public|private|protected|internal|static|final|abstract|sealed|override|open|data|async|suspend|unsafe|extern|const|pub(?:\([\w ]+\))?)\s+)*/
    .source;

/** One line is enough to tell, so no language needs a parser. The first group is the name. */
const DEFINITIONS = [
  // def, class, function, func with a receiver, fn, struct, trait, type …
  new RegExp(
    MODIFIERS +
      /(?:def|class|function\*?|func(?: \([^)]*\))?|fn|fun|struct|enum|union|trait|interface|record|type|module|namespace|macro_rules!)\s+(?:self\.)?([A-Za-z_]\w*)(?=\s*(?:[^\w\s,.]|$)|\s+(?:struct|interface|func|extends|implements)\b)/
        .source,
  ),
  // Constants and variables of a module.
  /^(?:(?:export|pub(?:\([\w ]+\))?) )?(?:const|let|var|static) ([A-Za-z_]\w*)\s*[:=]/,
  /^([A-Z][A-Z\d_]{2,})\s*[:=]/,
  // Methods that a modifier announces: Java, C#, TypeScript.
  /^\s*(?:public|private|protected|static|async)\s[^=(;]*?\b([A-Za-z_]\w*)(?:<[^(]*>)?\(/,
];

/** Methods and functions with no modifier: a signature that opens a block. It is the slowest to try. */
const SIGNATURE =
  /^\s*(?!(?:if|else|for|while|switch|match|catch|return|new|try|do|go|defer|func|function)\b)(?:[\w<>[\]*&:]+ ){0,3}\*?([A-Za-z_]\w*)(?:<[^(]*>)?\([^()'"`]*\)(?::[^=;]+| throws [\w, ]+)? \{$/;

const ANY_DEFINITION = new RegExp(
  `^(?:${DEFINITIONS.map(({ source }) => source.slice(1)).join('|')})`,
);

const MAX_SIGNATURE_LENGTH = 240;

/** The name that a line of source defines, if it defines one. */
export function definedName(line: string): string | undefined {
  if (line.length > MAX_SIGNATURE_LENGTH) return undefined;
  const groups = ANY_DEFINITION.exec(line)?.slice(1);
  if (groups) return groups.find(Boolean);
  return line.endsWith(' {') ? SIGNATURE.exec(line)?.[1] : undefined;
}
