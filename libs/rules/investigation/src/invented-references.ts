import type { Artifact, StepFile } from '@inquest/contracts';
import {
  linesIn,
  placeOf,
  ReferenceReader,
  UNCHECKED,
} from '@inquest/rules/evidence';
import { codeSpan, escapeRegExp, mapProse } from '@inquest/text';
import { fileRange } from './input/files';
import type { Investigation } from './state';

/** A checked file as lines that a reference can name. */
function asShown({ path: typed, content }: StepFile): Artifact {
  const { path, lines } = fileRange(typed);
  const text = content.endsWith('\n') ? content : `${content}\n`;
  const start_line = lines?.start ?? 1;
  const end_line = start_line + linesIn(text).length - 1;
  return {
    id: typed,
    kind: 'snapshot',
    path,
    start_line,
    end_line,
    text,
    digest: '',
    file_digest: '',
  };
}

/** `db.py:70` does not name `db.py:7`, nor does `mydb.py:7`. A longer path to it does. */
function names(text: string, written: string): boolean {
  const start = /^\w/.test(written) ? '(?<![\\w.-])' : '';
  return new RegExp(`${start}${escapeRegExp(written)}(?!\\d)`).test(text);
}

/** Marks each `path:line` and `[C9]` of an analysis that names nothing that its model was given. */
export function markInvented(
  { entries, challenges }: Investigation,
  analysis: string,
): { text: string; invented: string[] } {
  const steps = entries.map(({ step }) => step);
  const evidence = challenges
    .flatMap(({ outcome }) => outcome?.verdicts ?? [])
    .flatMap((verdict) => verdict.evidence);
  // The caller may have named a place, or pasted a stack trace that does.
  const given = [
    ...steps.flatMap(({ step, findings, problem_context, files }) => [
      step,
      findings,
      problem_context,
      ...files.map(({ content }) => content),
    ]),
    ...evidence.flatMap(({ claim_id, citations }) => [
      `[${claim_id}]`,
      ...citations.map(placeOf),
    ]),
  ];
  const invented: string[] = [];
  const checked = (written: string, shown: string, isRead = false) => {
    if (isRead || given.some((text) => text && names(text, written)))
      return shown;
    invented.push(written);
    return `${shown} ${UNCHECKED}`;
  };
  const reader = new ReferenceReader(
    steps.flatMap(({ files }) => files.map(asShown)),
  );
  const text = mapProse(analysis, (line) =>
    reader
      .replace(line, ({ written, citations }) =>
        checked(written, codeSpan(written), citations.length > 0),
      )
      .replace(/(?<![\w`])\[C\d+\]/g, (label) => checked(label, label)),
  );
  return { text, invented: [...new Set(invented)] };
}
