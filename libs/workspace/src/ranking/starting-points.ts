import type { Artifact, Passage } from '@inquest/contracts';
import { featuresOf, matchOf } from '@inquest/ranking';
import { numbersIn, textOf, type LineSpan } from '@inquest/rules/evidence';
import { enclosing, type Definition } from '../definitions/definition';
import { definitionsIn } from '../definitions/definitions';
import { isDenied, type Denial, type Tree } from '../files/tree';
import { linesOf, toArtifact, type NamedText } from '../sources/named-text';
import type { Ranking } from './workspace-index';

export const OUTLINED_PASSAGES = 10;
const PLACES_A_PASSAGE = 2;
const MAX_OUTLINED_PLACES = 12;
/** A longer definition is given in part: the passage that matched. */
const MAX_BODY_CHARACTERS = 2400;

interface Place extends LineSpan {
  text: NamedText;
  definition?: Definition;
  passage: Passage;
}

/** The ranked passages, narrowed to the definitions in them that match: an outline of all, and the bodies of the best. */
export async function startingPoints(
  tree: Tree,
  { passages, weights }: Ranking,
  bodies: number,
): Promise<{ artifacts: Artifact[]; outline: string[] }> {
  const byPassage: Place[][] = [];
  const texts = new Map<string, NamedText | Denial>();
  for (const passage of passages) {
    const text = texts.get(passage.path) ?? tree.read(passage.path);
    texts.set(passage.path, text);
    if (!isDenied(text))
      byPassage.push(
        placesIn(text, passage, await definitionsIn(text), weights),
      );
  }
  const places = distinct([
    ...byPassage.flatMap((each) => each.slice(0, 1)),
    ...byPassage.flatMap((each) => each.slice(1)),
  ]).slice(0, MAX_OUTLINED_PLACES);
  return {
    artifacts: places.slice(0, bodies).map(bodyOf),
    outline: outlineByFile(places),
  };
}

/** Each line counts for the innermost definition that holds it. Imports and licences are in none. */
function placesIn(
  text: NamedText,
  passage: Passage,
  definitions: Definition[],
  weights: Ranking['weights'],
): Place[] {
  const { start_line, end_line } = passage;
  if (passage.column) return [{ text, passage, start_line, end_line }];
  const held = new Map<Definition, string[]>();
  for (const line of numbersIn(passage)) {
    const definition = enclosing(definitions, {
      start_line: line,
      end_line: line,
    });
    if (definition)
      held.set(definition, [
        ...(held.get(definition) ?? []),
        ...linesOf(text, line, line),
      ]);
  }
  const matching = [...held]
    .map(([definition, lines]) => ({
      definition,
      match: matchOf(featuresOf(text.path, lines), weights),
    }))
    .filter(({ match }) => match > 0)
    .sort((a, b) => b.match - a.match)
    .slice(0, PLACES_A_PASSAGE);
  if (matching.length === 0) return [{ text, passage, start_line, end_line }];
  return matching.map(({ definition }) => ({
    text,
    passage,
    definition,
    start_line: definition.start_line,
    end_line: definition.end_line,
  }));
}

const distinct = (places: Place[]) =>
  places.filter(
    (place, index) =>
      places.findIndex(
        ({ text, start_line }) =>
          text === place.text && start_line === place.start_line,
      ) === index,
  );

function bodyOf(place: Place): Artifact {
  const { text, passage, definition } = place;
  if (passage.column) return toArtifact(text, place, { text: passage.text });
  const isWhole =
    textOf(linesOf(text, place.start_line, place.end_line)).length <=
    MAX_BODY_CHARACTERS;
  const span = isWhole
    ? place
    : {
        start_line: Math.max(place.start_line, passage.start_line),
        end_line: Math.min(place.end_line, passage.end_line),
      };
  return toArtifact(text, span, { symbol: definition?.name });
}

const outlineByFile = (places: Place[]) =>
  [...new Set(places.map(({ text }) => text))].map((text) => {
    const entries = places
      .filter((place) => place.text === text)
      .map(({ definition, start_line, end_line, passage: { column } }) =>
        column
          ? `line ${start_line} column ${column}`
          : `${definition?.name ?? 'lines'} ${start_line}-${end_line}`,
      );
    return `${text.path}: ${entries.join(', ')}`;
  });
