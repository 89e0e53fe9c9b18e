import type { Artifact, AttemptEvent, RunEvent } from '@inquest/contracts';
import {
  breach,
  only,
  specOf,
  type Breaches,
  type Logged,
  type Scope,
} from './log';

const withoutWhitespace = (text: string) => text.replace(/\s+/g, '');

/** A report quotes nothing that an executor did not read from the file that it names. */
export function* auditQuotes(run: Logged<RunEvent>[], scope: Scope): Breaches {
  const seen = [...scope.attempts.values()]
    .flat()
    .flatMap(artifactsRead)
    .concat(specOf(run)?.inheritance?.artifacts ?? [])
    .concat(specOf(run)?.follow_up?.artifacts ?? []);
  for (const entry of only(run, 'RunFinished')) {
    for (const { id, citations } of entry.event.report.claims) {
      for (const { artifact_id, kind, path, quote } of citations) {
        const isSeen = seen.some(
          (artifact) =>
            artifact.id === artifact_id &&
            // A hunk is reported under its file's path, and without its signs.
            (kind === 'commit' || artifact.path === path) &&
            (kind === 'commit' ? quote.split('\n') : [quote]).every((part) =>
              withoutWhitespace(artifact.text).includes(
                withoutWhitespace(part),
              ),
            ),
        );
        if (isSeen) continue;
        const message = `${id} quotes text that is in no artifact ${artifact_id} of the run.`;
        yield breach('quotes_seen', entry, message);
      }
    }
  }
}

/** What the requester hands over is left out: it must have been read first. */
function artifactsRead({ event }: Logged<AttemptEvent>): Artifact[] {
  if (event.type === 'PassagesRanked') return event.artifacts;
  if (event.type !== 'ToolsRan') return [];
  return event.results.flatMap(({ artifacts }) => artifacts);
}
