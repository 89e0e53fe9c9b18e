import type { IncidentComparison, OnsetOrigin } from '@inquest/contracts';

const ORIGINS: Record<OnsetOrigin, string> = {
  request: 'as given',
  alert: 'from the alert',
  question: 'from the question',
  data: 'found in the data',
};

export const onsetSentence = ({
  onset,
  onset_from,
}: IncidentComparison): string =>
  `The onset is ${onset.slice(0, 19).replace('T', ' ')} UTC, ${ORIGINS[onset_from]}.`;
