import type { StepFacts } from '@inquest/contracts';

/** With no estimate, `total_steps` only keeps up with the step's number, and would promise an end. */
export function stepPosition({
  step_number,
  total_steps,
  next_step_required,
}: Pick<
  StepFacts,
  'step_number' | 'total_steps' | 'next_step_required'
>): string {
  const isTotalKnown =
    total_steps > step_number || (!next_step_required && step_number > 1);
  return `Step ${step_number}${isTotalKnown ? ` of ${total_steps}` : ''}`;
}
