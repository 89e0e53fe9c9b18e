import type { Step } from '@inquest/contracts';
import { leadingClaimIds, NOT_STATED } from '../answer/steps';
import { line } from './blocks';

interface Showing {
  prose(markdown: string): string;
  mark(claim_ids: string[]): string | undefined;
}

/** The steps in order. That order meets their dependencies, so only the JSON and the web view list those. */
export function planBlocks(steps: Step[], show: Showing): string[] {
  const hasDetails = steps.some(({ details }) => details);
  return steps.flatMap((step) => {
    const title = `${step.id.slice(1)}. ${line(step.action)}${show.mark(leadingClaimIds(step)) ?? ''}`;
    const terms = Object.entries({
      Risk: step.risk,
      'Done when': step.done_when,
    })
      .filter(([, text]) => text !== NOT_STATED)
      .map(([name, text]) => `**${name}:** ${line(text)}`);
    if (!hasDetails) return [title, ...terms].join(' ');
    return [
      `### ${title}`,
      show.prose(step.details ?? ''),
      terms.join(' '),
    ].filter(Boolean);
  });
}
