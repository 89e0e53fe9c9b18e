import type { Report, ReportClaim } from '@inquest/contracts';
import { placeOf } from '@inquest/rules/evidence';
import { codeSpan } from '@inquest/text';
import { line } from './blocks';

/** What takes the place of claims' ids: any place that the text does not name, and any warning. */
export function marker({
  answer,
  steps,
  claims,
}: Pick<Report, 'answer' | 'steps' | 'claims'>) {
  const text = JSON.stringify([answer, steps]);
  const hasVerified = claims.some(({ status }) => status === 'verified');
  const said = new Set<string>();
  const markOf = ({
    citations,
    status,
    objection,
    analytical,
  }: ReportClaim) => {
    const places = citations
      .map(placeOf)
      .filter((place) => !text.includes(place));
    const isNews = objection !== undefined && !said.has(objection);
    if (objection) said.add(objection);
    const warning =
      status === 'stale'
        ? '**Stale:** what this cites has changed.'
        : objection
          ? `**Disputed${isNews ? `:** ${line(objection)}` : '.**'}`
          : status === 'provisional' && hasVerified && !analytical
            ? '**Not reviewed.**'
            : '';
    return `${places.length > 0 ? ` (${places.map(codeSpan).join(', ')})` : ''}${warning && ` (${warning})`}`;
  };
  return (ids: string[]): string | undefined => {
    const named = claims.filter(({ id }) => ids.includes(id));
    return named.length > 0 ? named.map(markOf).join('') : undefined;
  };
}
