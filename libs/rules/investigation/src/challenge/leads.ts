import type { GivenSource, StepFile } from '@inquest/contracts';
import { isSecretPath } from '@inquest/secrets';
import { abridge, bullets } from '@inquest/text';
import { fileRange } from '../input/files';
import { currentEntries, type Investigation } from '../state';

const MAX_FINDINGS = 12;
const FINDINGS_CHARACTERS = 500;
const MAX_FILES = 20;
/** At four bytes each, within the limit on a source's name. */
const NAME_CHARACTERS = 40;

/** The newest text of the files that were checked last. */
export function recentFiles(investigation: Investigation): StepFile[] {
  const newest = new Map<string, StepFile>();
  for (const { step } of currentEntries(investigation).toReversed())
    for (const file of step.files)
      if (!newest.has(file.path)) newest.set(file.path, file);
  return [...newest.values()].slice(0, MAX_FILES);
}

/** A file that the run's workspace lacks goes along as a copy. A range's lines count from 1 there, so its name says so. */
export function copiesOf(files: readonly StepFile[]): GivenSource[] {
  return files.flatMap(({ path: typed, content: text }) => {
    const { path, lines } = fileRange(typed);
    if (isSecretPath(path) || text.trim() === '') return [];
    const folder = lines ? `checked/${lines.start}-${lines.end}` : 'checked';
    const name = [...path.replace(/.*[/\\]/, '')].slice(-NAME_CHARACTERS);
    return [{ name: `${folder}/${name.join('')}`, text }];
  });
}

/** What the steps found and read, for the run's problem. Confidence is left out, since it would lead the run. */
export function leadsOf(investigation: Investigation): string[] {
  const findings = currentEntries(investigation)
    .slice(-MAX_FINDINGS)
    .map(
      ({ step }) =>
        `Step ${step.step_number}: ${abridge(step.findings, FINDINGS_CHARACTERS)}`,
    );
  const paths = recentFiles(investigation).map(({ path }) => path);
  return [
    `Findings so far. They say where to look, and are not evidence:\n${bullets(findings)}`,
    ...(paths.length > 0 ? [`Files already checked:\n${bullets(paths)}`] : []),
  ];
}
