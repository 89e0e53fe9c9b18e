import {
  flagOf,
  STEP_FLAGS,
  type SessionReply,
  type StepBody,
  type StepFlag,
  type StepResult,
} from '@inquest/contracts';
import {
  adviceText,
  standingVerdict,
  stepFromWords,
  verdictLabel,
} from '@inquest/rules/investigation';
import {
  bullets,
  codeSpan,
  inertLine,
  inertMarkdown,
  printable,
} from '@inquest/text';
import { notice, paragraphs } from './replies';
import help from './thinkdeep.md';
import { splitWords } from './words';

export type StepCommand =
  | { kind: 'step'; step: StepBody; is_new: boolean }
  | { kind: 'step_help' }
  | { kind: 'step_fault'; fault: string };

/** What follows `/thinkdeep`. */
export function parseStep(text: string): StepCommand {
  const typed = splitWords(text).map((word, index, all) =>
    // JSON needs its quotes straight. In any other value they are the author's.
    all[index - 1] === '--issues-found' ? word.replace(/[“”„]/g, '"') : word,
  );
  const words = typed.filter((word) => word !== '--new');
  if (/^((--)?help|-h)?$/i.test(words.join(' '))) return { kind: 'step_help' };
  const checked = stepFromWords(words);
  if ('value' in checked)
    return {
      kind: 'step',
      step: checked.value,
      is_new: words.length < typed.length,
    };
  const { message, field } = checked.refusal;
  const fault = inertLine(printable(message));
  return {
    kind: 'step_fault',
    fault: field?.startsWith('-') ? `${fault} ${flagsNote()}` : fault,
  };
}

function flagsNote(): string {
  const flags = Object.entries<StepFlag>(STEP_FLAGS)
    .filter(([, flag]) => flag.help)
    .map(([name]) => codeSpan(flagOf(name)));
  return `The flags are ${flags.join(', ')} and \`--new\`.`;
}

export const stepHelp = (): SessionReply => notice(help.trim(), flagsNote());

export function stepReply({
  result,
  session_id,
  metadata,
}: StepResult): SessionReply {
  const { step_number, confidence, review, advice, analysed } = metadata;
  const line = (text: string) => inertLine(printable(text));
  const hypotheses = metadata.hypotheses.map((each) => {
    const verdict = standingVerdict(each);
    const tested = verdict ? `; challenge: ${verdictLabel(verdict)}` : '';
    return `**${each.id}** (${each.status}${tested}) ${line(each.text)}`;
  });
  const text = paragraphs(
    `**Step ${step_number}** of ${codeSpan(session_id)}, at confidence ${codeSpan(confidence)}.`,
    inertMarkdown(printable(result)),
    bullets(hypotheses),
    review
      ? `Review (${codeSpan(review.confidence ?? review.status)}): ${line(review.reason)}`
      : undefined,
    bullets(review?.blind_spots.map(line) ?? []),
    // With no model, the result already ends with the advice.
    analysed ? inertMarkdown(printable(adviceText(advice))) : undefined,
    ...metadata.warnings.map((warning) => `Warning: ${line(warning)}`),
  );
  return { kind: 'answer', text, investigation_id: session_id };
}
