import type { HypothesisView } from '@inquest/contracts';
import { abridge } from '@inquest/text';

const NAMED_CHARACTERS = 100;

const named = ({ id, text }: HypothesisView) =>
  `${id} (${abridge(text, NAMED_CHARACTERS)})`;

const isUntested = ({ steps_against, verdicts }: HypothesisView) =>
  steps_against.length === 0 && verdicts.length === 0;

function objection(rival: HypothesisView): string {
  const lead = `The rival ${named(rival)}`;
  if (isUntested(rival))
    return `${lead} is untested. Test it with challenge, or refute it.`;
  return rival.contradicted
    ? `${lead} has evidence against it. If that rules it out, refute it.`
    : `${lead} is not ruled out. Refute it, or take it up.`;
}

/** A rival that the caller named or once held stands in the way. One that only the model proposed does not. */
export function weighRivals(
  hypotheses: readonly HypothesisView[],
  held_id: string | null | undefined,
) {
  const rivals = hypotheses.filter(
    ({ id, status }) => held_id && id !== held_id && status === 'active',
  );
  return {
    reasons: rivals.map(objection),
    notes: hypotheses
      .filter(({ status }) => status === 'proposed')
      .map(
        (each) => `The model proposed ${named(each)}, which is not ruled out.`,
      ),
    has_untested: rivals.some(isUntested),
  };
}
