const NAMES = 'think|thinking|thought|reasoning|seed:think';
const TAG = new RegExp(
  `<(/?)(${NAMES})>|\\[(/?)(think)\\]|◁(/?)(think)▷`,
  'gi',
);
/** Fenced code, inline code, and a quotation or a JSON string. */
const QUOTED = /```[^]*?```|`[^`\n]*`|(?<!\\)"[^"\\\n]*(?:\\.[^"\\\n]*)*"/;
const QUOTED_OR_TAG = new RegExp(`${QUOTED.source}|${TAG.source}`, 'gi');

interface Tag {
  name: string;
  closes: boolean;
  start: number;
  end: number;
}

/**
 * Drops a model's thoughts, and keeps an answer that only mentions their tags. A chat template may
 * supply the opening tag, and a cut may take the closing one.
 */
export function withoutThoughts(text: string): string {
  let kept = '';
  let from = 0;
  let has_mention = false;
  for (
    let tag = nextTag(QUOTED_OR_TAG, text, 0);
    tag;
    tag = nextTag(QUOTED_OR_TAG, text, from)
  ) {
    kept += text.slice(from, tag.start);
    from = tag.end;
    if (isInSentence(text, tag) || (tag.closes && has_mention)) {
      kept += text.slice(tag.start, tag.end);
      has_mention = !tag.closes;
    } else if (tag.closes) {
      // At the very end it closes nothing: there would be no answer.
      if (/\S/.test(text.slice(from))) kept = '';
    } else {
      const end = endOfThought(text, tag);
      if (end === undefined && /^ \p{Ll}/u.test(text.slice(from, from + 2)))
        return (kept + text.slice(tag.start)).trim();
      from = end ?? text.length;
    }
  }
  return (kept + text.slice(from)).trim();
}

function nextTag(pattern: RegExp, text: string, from: number): Tag | undefined {
  pattern.lastIndex = from;
  for (let match; (match = pattern.exec(text));) {
    const [slash, name] = match.slice(1).filter((part) => part !== undefined);
    if (!name) continue;
    return {
      name: name.toLowerCase(),
      closes: slash === '/',
      start: match.index,
      end: pattern.lastIndex,
    };
  }
  return undefined;
}

/** Thoughts leave quotes and fences open, so here only a tag's neighbours tell a mention. */
function endOfThought(text: string, opening: Tag): number | undefined {
  let last_mention: number | undefined;
  for (
    let tag = nextTag(TAG, text, opening.end);
    tag;
    tag = nextTag(TAG, text, tag.end)
  ) {
    if (!tag.closes || tag.name !== opening.name) continue;
    const is_quoted = /^(``|""|'')$/.test(
      `${text[tag.start - 1]}${text[tag.end]}`,
    );
    if (!is_quoted && !isInSentence(text, tag)) return tag.end;
    last_mention = tag.end;
  }
  return last_mention;
}

/** Whether the tag stands as a word among words. */
function isInSentence(text: string, { closes, start, end }: Tag): boolean {
  if (
    !/[\p{L}\p{N},:] $|[('‘“]$/u.test(text.slice(Math.max(0, start - 2), start))
  )
    return false;
  return !closes || /^( \p{Ll}|[.,;:!?)'’”]|$)/u.test(text.slice(end, end + 2));
}
