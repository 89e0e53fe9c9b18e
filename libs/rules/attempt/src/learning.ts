import type { Artifact } from '@inquest/contracts';
import { openingArtifacts } from './artifacts';
import type { Attempt } from './state';

const FRUITLESS_TURNS = 2;
/** A read that mostly repeats earlier ones still counts if it adds this many lines. */
const ENOUGH_NEW_LINES = 20;

/** True once the last turns only read what was read, or searched for what was found. */
export function hasStoppedLearning(attempt: Attempt): boolean {
  const turns = attempt.requests.flatMap(({ results }) =>
    results ? [results] : [],
  );
  if (turns.length < FRUITLESS_TURNS) return false;
  const seen = new Set<string>();
  const learn = (facts: string[]) => {
    const before = seen.size;
    for (const fact of facts) seen.add(fact);
    const added = seen.size - before;
    return added > facts.length / 2 || added >= ENOUGH_NEW_LINES;
  };
  for (const artifact of openingArtifacts(attempt)) learn(linesOf(artifact));
  const fruitful = turns.map((results) =>
    results
      .map(({ artifacts, text }) =>
        learn(artifacts.length > 0 ? artifacts.flatMap(linesOf) : [text]),
      )
      .includes(true),
  );
  return !fruitful.slice(-FRUITLESS_TURNS).includes(true);
}

function linesOf({ path, start_line, end_line }: Artifact): string[] {
  return Array.from(
    { length: end_line - start_line + 1 },
    (_, index) => `${path}:${start_line + index}`,
  );
}
