import { present } from '@inquest/prelude';
import { citationsOf, inContext } from '@inquest/rules/evidence';
import { fenced, section } from '@inquest/text';
import { contendersOf } from '../graph';
import corrector from '../prompts/correct.md';
import { answerBrief, judgeAnswer } from '../tasks/answer';
import type { Task } from '../tasks/task';
import { candidateSections } from './compare';
import { marksFor } from './ruling';

export const correct: Task = {
  brief(run, node) {
    const { kind, candidate_ids, instruction } = present(
      node.correction,
      'the order to correct',
    );
    const comparison = present(node.comparison, 'the comparison');
    const sources = contendersOf(node).filter(({ candidate }) =>
      candidate_ids.includes(candidate.id),
    );
    const findings = {
      instruction,
      issues: comparison.issues,
      marks: candidate_ids.flatMap((id) => marksFor(comparison, id)),
    };
    const brief = answerBrief(corrector, run, node);
    return {
      ...brief,
      artifacts: inContext(
        sources.flatMap(({ candidate }) => citationsOf(candidate)),
        run.artifacts,
      ),
      sections: [
        ...brief.sections,
        ...candidateSections(sources),
        section(
          `The critic orders a ${kind}`,
          fenced(JSON.stringify(findings), 'json'),
        ),
      ],
    };
  },
  judge: judgeAnswer,
};
