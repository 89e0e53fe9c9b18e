import {
  isRefusal,
  type Artifact,
  type IncidentComparison,
} from '@inquest/contracts';
import { onsetSentence } from '@inquest/signals';
import { codeSpan } from '@inquest/text';
import { isGap } from './outline';
import { queryRecord } from './query-record';

const MAX_SUSPECTS = 3;
const SHIFTS_EACH = 2;

/** What a run's jobs start from. */
export interface Opening {
  artifacts: Artifact[];
  outline: string[];
}

export const NO_OPENING: Opening = { artifacts: [], outline: [] };

/** Files with no times have no comparison, and a run goes on without one. */
export const openingFrom = (
  comparison: Promise<IncidentComparison>,
): Promise<Opening> =>
  comparison.then(openingOf, (error: unknown) => {
    if (isGap(error)) return NO_OPENING;
    if (!isRefusal(error, 'invalid_input')) throw error;
    const [cause = ''] = error.message.split('\n');
    return { ...NO_OPENING, outline: [`No comparison over time: ${cause}`] };
  });

function openingOf(comparison: IncidentComparison): Opening {
  const { summary, suspects, changes } = comparison;
  const verdict = `${summary} ${onsetSentence(comparison)}`;
  const shifts = suspects
    .slice(0, MAX_SUSPECTS)
    .flatMap(({ service, shifts }) =>
      shifts.slice(0, SHIFTS_EACH).map((shift) => ({ service, ...shift })),
    );
  const artifacts = shifts.map(
    ({ service, text, is_symptom, query, examples }, index) => {
      const quoted = text.replace(/“(.*)”/, (_, template: string) =>
        codeSpan(template),
      );
      const shown = `${is_symptom ? 'A symptom in' : 'In'} ${codeSpan(service)}: ${quoted}`;
      const finding = index === 0 ? `${verdict} ${shown}` : shown;
      return queryRecord(
        query.sql,
        { ...query, examples, truncated: false },
        finding,
      );
    },
  );
  return {
    artifacts,
    outline: [
      'Before and after the onset, compared by the host. Check it before you rely on it:',
      ...(artifacts.length === 0 ? [verdict] : []),
      ...artifacts.map(({ path, query }) => {
        const [example] = query?.examples ?? [];
        return `${query?.finding} [${path}]${example ? `, as in ${example.path}:${example.line}` : ''}`;
      }),
      ...changes.map(
        ({ kind, time, commit = '', text }) =>
          `A ${kind} at ${time}: ${commit.slice(0, 10)} ${text}`,
      ),
    ],
  };
}
