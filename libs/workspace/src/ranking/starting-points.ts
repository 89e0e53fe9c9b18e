import type { Artifact, Passage } from '@inquest/contracts';
import { sum } from '@inquest/prelude';
import { featuresOf, isCode, matchOf } from '@inquest/ranking';
import {
  numbersIn,
  overlap,
  textOf,
  type LineSpan,
} from '@inquest/rules/evidence';
import type { Definition } from '../definitions/definition';
import { definitionsIn } from '../definitions/definitions';
import { isDenied, type Denial } from '../files/tree';
import { linesOf, toArtifact, type NamedText } from '../sources/named-text';
import type { Sources } from '../sources/sources';
import type { Ranking } from './workspace-index';

export const OUTLINED_PASSAGES = 10;
const PLACES_A_PASSAGE = 2;
const MAX_OUTLINED_PLACES = 10;
/** A longer definition is given in part, from the passage that matched. */
const MAX_BODY_CHARACTERS = 1600;
/** For each body asked for. They are paid for on every turn, so a long first one leaves no room for a second. */
const USUAL_BODY_CHARACTERS = 1000;

interface Place extends LineSpan {
  text: NamedText;
  definition?: Definition;
  /** The ranked passage, where that is a part of it. */
  passage?: Passage;
}

/** The ranked passages, narrowed to the definitions in them that match: an outline of all, and the bodies of the best. */
export async function startingPoints(
  sources: Sources,
  { passages, weights }: Ranking,
  bodies: number,
): Promise<{ artifacts: Artifact[]; outline: string[] }> {
  const byPassage: Place[][] = [];
  const texts = new Map<string, NamedText | Denial>();
  for (const passage of passages) {
    const text = texts.get(passage.path) ?? sources.file(passage.path);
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
    artifacts: withinRoom(
      places.slice(0, bodies).map(bodyOf),
      bodies * USUAL_BODY_CHARACTERS,
    ),
    outline: outlineByFile(places),
  };
}

/** A passage of code with no definition that matches is imports or a licence. The best definition of its file stands in for it. */
function placesIn(
  text: NamedText,
  passage: Passage,
  definitions: Definition[],
  weights: Ranking['weights'],
): Place[] {
  const asRanked = [
    {
      text,
      passage,
      start_line: passage.start_line,
      end_line: passage.end_line,
    },
  ];
  if (passage.column) return asRanked;
  const own = bestDefinitions(text, passage, definitions, weights).slice(
    0,
    PLACES_A_PASSAGE,
  );
  const whole = { start_line: 1, end_line: text.line_count };
  const chosen =
    own.length > 0 || !isCode(text.path)
      ? own
      : bestDefinitions(text, whole, definitions, weights).slice(0, 1);
  const places = chosen.map((definition) => ({
    text,
    definition,
    passage: own.length > 0 ? passage : undefined,
    start_line: definition.start_line,
    end_line: definition.end_line,
  }));
  return places.length > 0 ? places : asRanked;
}

/** Each line counts for the innermost definition that holds it. */
function bestDefinitions(
  text: NamedText,
  span: LineSpan,
  definitions: Definition[],
  weights: Ranking['weights'],
): Definition[] {
  const holders = new Map<number, Definition>();
  for (const definition of definitions.filter((each) => overlap(each, span)))
    for (const line of numbersIn(definition)) holders.set(line, definition);
  const held = new Map<Definition, string[]>(
    definitions.map((definition) => [definition, []]),
  );
  for (const line of numbersIn(span)) {
    const holder = holders.get(line);
    if (holder) held.get(holder)?.push(...linesOf(text, line, line));
  }
  return [...held]
    .map(([definition, lines]) => ({
      definition,
      match: matchOf(featuresOf(text.path, lines), weights),
    }))
    .filter(({ match }) => match > 0)
    .sort((a, b) => b.match - a.match)
    .map(({ definition }) => definition);
}

const withinRoom = (bodies: Artifact[], characters: number) =>
  bodies.filter(
    (_, index) =>
      index === 0 ||
      sum(bodies.slice(0, index + 1), ({ text }) => text.length) <= characters,
  );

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
  if (passage?.column) return toArtifact(text, place, { text: passage.text });
  const lengthTo = (start_line: number, end_line: number) =>
    textOf(linesOf(text, start_line, end_line)).length;
  const isWhole =
    lengthTo(place.start_line, place.end_line) <= MAX_BODY_CHARACTERS;
  const start_line = isWhole
    ? place.start_line
    : Math.max(place.start_line, passage?.start_line ?? 0);
  let end_line = start_line;
  while (
    end_line < place.end_line &&
    lengthTo(start_line, end_line + 1) <= MAX_BODY_CHARACTERS
  )
    end_line++;
  return toArtifact(
    text,
    { start_line, end_line },
    { symbol: definition?.name },
  );
}

const outlineByFile = (places: Place[]) =>
  [...new Set(places.map(({ text }) => text))].map((text) => {
    const entries = places
      .filter((place) => place.text === text)
      .map(({ definition, start_line, end_line, passage }) =>
        passage?.column
          ? `line ${start_line} column ${passage.column}`
          : `${definition?.name ?? 'lines'} ${start_line}-${end_line}`,
      );
    return `${text.path}: ${entries.join(', ')}`;
  });
