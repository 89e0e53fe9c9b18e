import type { Artifact, Citation } from '@inquest/contracts';
import { codeSpan, escapeRegExp, mapProse } from '@inquest/text';
import { citationOf, citeSpan } from './cite';
import { ORIGIN_WORDING, placeOf } from './origin-wording';

export const UNCHECKED = '[unchecked]';

const ORDINARY_PATH = String.raw`[\p{L}\p{N}_@.][\p{L}\p{N}_@./+-]{0,300}`;
const RANGE = String.raw`L?\d{1,9}(?:[-–]L?\d{1,9})?`;
/** A number after a comma goes on with the list only if no word follows it. */
const RANGES = String.raw`${RANGE}(?:, ?${RANGE}(?=[,;.)\]\x60]|$)){0,20}`;
const CODE_SPAN = /(?<!`)(`+)(?!`)(.+?)(?<!`)\1(?!`)/.source;
/** `example.com:443`, `127.0.0.1:80` and `14:00` are no places in a file. */
const LOOKS_LIKE_A_FILE =
  /^@\w+\/|^(?!.*\.(?:com|org|net|io|dev|local|internal|svc)$).*[\p{L}\p{N}]\.\p{L}[\p{L}\d]{0,5}$/u;

/** A `path:line` in an agent's text. With no citations, it names lines that nobody was shown. */
export interface Reference {
  written: string;
  citations: Citation[];
}

/** Reads references against what was shown. A bare `:12` goes on with the last path, so one reader serves one text. */
export class ReferenceReader {
  private readonly pattern: RegExp;
  private readonly paths: string[];
  private last_path = '';

  constructor(private readonly shown: readonly Artifact[]) {
    this.paths = [...new Set(shown.map(({ path }) => path))];
    const ordinary = new RegExp(`^${ORDINARY_PATH}$`, 'u');
    const odd = this.paths
      .filter((path) => !ordinary.test(path))
      .map(escapeRegExp);
    const path = [...odd, ORDINARY_PATH].join('|');
    const place = String.raw`(?:(?<![\p{L}\p{N}_@./:+-])(?<path>${path})|(?<=^|[[(]|[,;] )):(?<ranges>${RANGES})(?!\w|[.:]\d)`;
    this.pattern = new RegExp(
      String.raw`${CODE_SPAN}|${place}|(?<whole>@\w+/[\da-f]{7,40})(?![\w/.-]\w)`,
      'gu',
    );
  }

  /** The line with each reference replaced. Code that merely holds one, such as `x[:10]`, is left alone. */
  replace(line: string, replacer: (reference: Reference) => string): string {
    return line
      .replaceAll(` ${UNCHECKED}`, '')
      .replace(
        this.pattern,
        (
          written: string,
          _ticks,
          code: string | undefined,
          path?: string,
          ranges?: string,
          whole?: string,
        ) => {
          if (code !== undefined) {
            const [only] = code.matchAll(this.pattern);
            const replaced =
              only?.[0] === code ? this.replace(code, replacer) : code;
            return replaced === code ? written : replaced;
          }
          const citations = whole
            ? this.citeWhole(whole)
            : this.cite(path, ranges ?? '');
          return citations ? replacer({ written, citations }) : written;
        },
      );
  }

  private citeWhole(path: string): Citation[] {
    const artifact = this.shown.findLast((each) => each.path === path);
    return artifact ? [citationOf(artifact, artifact)] : [];
  }

  private cite(
    written: string | undefined,
    ranges: string,
  ): Citation[] | undefined {
    const path =
      written === undefined ? this.last_path : this.pathMeantBy(written);
    if (!path) return LOOKS_LIKE_A_FILE.test(written ?? '') ? [] : undefined;
    this.last_path = path;
    const own = this.shown.filter((artifact) => artifact.path === path);
    if (own.some(({ kind }) => ORIGIN_WORDING[kind].is_whole))
      return this.citeWhole(path);
    const cited = ranges.split(',').map((range) => {
      const [first = 0, last = first] = range.match(/\d+/g)?.map(Number) ?? [];
      return citeSpan(own, {
        start_line: first,
        end_line: Math.max(first, last),
      });
    });
    return cited.some(({ length }) => length === 0) ? [] : cited.flat();
  }

  /** The end of a path will do, if only one that was shown ends so. */
  private pathMeantBy(written: string): string | undefined {
    const spelled = written.replace(/^\.\//, '');
    if (this.paths.includes(spelled)) return spelled;
    const [path, rival] = this.paths.filter((each) =>
      each.endsWith(`/${spelled}`),
    );
    return rival ? undefined : path;
  }
}

export const showReference = ({ written, citations }: Reference): string =>
  citations.length > 0
    ? citations.map((citation) => codeSpan(placeOf(citation))).join(', ')
    : `${codeSpan(written)} ${UNCHECKED}`;

/** The text with each reference spelled out, or marked if nobody was shown its lines; and what it cites. */
export function checkReferences(
  text: string,
  shown: readonly Artifact[],
): { text: string; citations: Citation[] } {
  const reader = new ReferenceReader(shown);
  const citations: Citation[] = [];
  const checked = mapProse(text, (line) =>
    reader.replace(line, (reference) => {
      citations.push(...reference.citations);
      return showReference(reference);
    }),
  );
  return {
    text: checked.replace(
      /\[((?:`[^`\n]+`(?: \[unchecked\])?[,;]? ?)+)\](?!\()/g,
      '($1)',
    ),
    citations,
  };
}
