import { fenced, section } from '@inquest/text';
import { runSpecOf, type Run } from '../state';
import constraintsLead from './constraints.md';
import earlierLead from './earlier-report.md';
import { constraintsOf } from './inputs';

/** What the conversation around a run adds to each of its prompts. */
export function conversationSections(run: Run): string[] {
  const { earlier_summary } = runSpecOf(run);
  const constraints = constraintsOf(run).map((text) => fenced(text));
  return [
    ...(earlier_summary
      ? [
          section(
            'An earlier report',
            earlierLead.trim(),
            fenced(earlier_summary),
          ),
        ]
      : []),
    ...(constraints.length > 0
      ? [section('Constraints', constraintsLead.trim(), ...constraints)]
      : []),
  ];
}
