import { TROUBLE } from './levels';

const ANY = '<*>';
const MAX_CHARACTERS = 320;
const MAX_WORDS = 24;
const MAX_TEMPLATES = 20_000;
const MAX_REMEMBERED = 50_000;
/** Bounds the comparisons for one line. */
const MAX_IN_GROUP = 100;
/** The share of their fixed words that two lines of one template have in common. */
const MIN_LIKENESS = 0.7;

/** These say what happened, so their values are part of a template. */
const OUTCOME = 'status|code|err|error|reason|result|outcome|event|msg';

const BEFORE_STATUS = String.raw`(?:status|code|HTTP(?:/[\d.]+"?)?|returned|(?:GET|POST|PUT|PATCH|DELETE) \S+)`;

const ASSIGNED = String.raw`(?<==)(?<!(?:${OUTCOME})=)(?:"[^"]*"|\[[^\]]*\]?|[^\s,;)\]}]+)`;
/** A word with a digit, unless it is the status of a request. */
const NUMBERED = String.raw`(?![1-5]\d\d\b(?!\.)(?<=${BEFORE_STATUS}[=: ]{1,2}...))[A-Za-z_.@-]*\d[\w.@:%+-]*`;

const VARIABLE = new RegExp(
  String.raw`(?<![\w.@-])(?:${ASSIGNED}|${NUMBERED})|\{.*`,
  'g',
);

const shapeOf = (message: string): string =>
  message.slice(0, MAX_CHARACTERS).replace(VARIABLE, ANY);

interface Template {
  id: number;
  words: string[];
}

/**
 * Groups messages that differ only in their values. Words with digits are values at once. Other
 * words become values where otherwise equal messages differ in them, as in Drain (He et al., 2017).
 */
export class Templates {
  private readonly all: Template[] = [{ id: 0, words: [ANY] }];
  private readonly groups = new Map<string, Template[]>();
  /** The id of each shape, for each level. */
  private readonly known = new Map<string, Map<string, number>>();
  private remembered = 0;

  /** Messages of different levels never share a template. */
  idOf(message: string, level = ''): number {
    const shape = shapeOf(message);
    let id = this.known.get(level)?.get(shape);
    if (id === undefined) {
      if (++this.remembered % MAX_REMEMBERED === 0) this.known.clear();
      id = this.place(shape.trim().split(/\s+/, MAX_WORDS), level);
      const shapes = this.known.get(level) ?? new Map<string, number>();
      this.known.set(level, shapes.set(shape, id));
    }
    return id;
  }

  /** By id. */
  texts(): string[] {
    return this.all.map(({ words }) => words.join(' '));
  }

  private place(words: string[], level: string): number {
    const key = `${level} ${words.length} ${words.find((it) => it !== ANY)}`;
    const group = this.groups.get(key) ?? [];
    const scores = group.map((template) => likeness(template.words, words));
    const best = Math.max(MIN_LIKENESS, ...scores);
    const like = group[scores.indexOf(best)];
    if (like) {
      like.words = like.words.map((word, at) =>
        word === words[at] ? word : ANY,
      );
      return like.id;
    }
    if (this.all.length === MAX_TEMPLATES) return 0;
    const template = { id: this.all.length, words };
    this.all.push(template);
    this.groups.set(key, [...group.slice(1 - MAX_IN_GROUP), template]);
    return template.id;
  }
}

const tellsOutcome = (word: string) =>
  TROUBLE.test(word) || /\b[1-5]\d\d\b/.test(word);

/** "Payment failed" is never a variant of "Payment accepted". */
function likeness(template: string[], words: string[]): number {
  let [same, different] = [0, 0];
  for (const [at, word] of words.entries()) {
    const other = template[at] ?? '';
    if (word === other) same += word === ANY ? 0.5 : 1;
    else if (tellsOutcome(word) || tellsOutcome(other)) return 0;
    else different += other === ANY ? 0.5 : 1;
  }
  return same / (same + different);
}
