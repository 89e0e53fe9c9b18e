import { fileKind } from './file-kind';
import { WEIGHTS } from './weights';

/** `pay` for `src/pay.ts`, and for `test_pay.py`, `pay_test.go`, `pay.spec.ts` and `payTest.java`. */
const subjectOf = (path: string) =>
  path
    .slice(path.lastIndexOf('/') + 1)
    .replace(/\.\w+$/, '')
    .replace(/^test_|[._-](?:tests?|spec)$|Tests?$/, '');

/** A test says in plain words what its code does, so one that matches speaks for the file it is named after. */
export function withTheirTests<File extends { path: string; match: number }>(
  files: readonly File[],
): File[] {
  const tests = files.filter(({ path }) => fileKind(path) === 'test');
  return files.map((file) => {
    const matches = tests
      .filter((test) => test !== file)
      .filter(({ path }) => subjectOf(path) === subjectOf(file.path))
      .map(({ match }) => match);
    return {
      ...file,
      match: file.match + WEIGHTS.tested * Math.max(0, ...matches),
    };
  });
}
