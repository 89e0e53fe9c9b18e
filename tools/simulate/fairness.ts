/** An attempt in the queue, and whose it is. */
interface Owned {
  attempt_id: string;
  budget_id: string;
  payer: string;
  /** When it joined the line. One that its owner hands back joins anew, even if its lease had run out. */
  queued_at: number;
}

/** A slot as it was given, with all who wanted one and all who had one. */
export interface Grant {
  to: Owned;
  /** Its last owner's lease ran out, and it kept its place in its key's line. */
  is_takeover: boolean;
  waiting: Owned[];
  holding: Owned[];
}

/**
 * Checks the promise of fair turns. It keeps its own count, and shares no code with the rule.
 * The event log does not say who waited, so only the simulator can check this.
 */
export function* auditTurns(grants: Grant[]): Generator<string> {
  const last_served = new Map<string, number>();
  /** For each run, the attempts that waited while it got its last slot, and have got none since. */
  const passed_over = new Map<string, Owned[]>();

  for (const [
    index,
    { to, is_takeover, waiting, holding },
  ] of grants.entries()) {
    const slots = ({ payer }: Owned) =>
      holding.filter((each) => each.payer === payer).length;
    const served = ({ payer }: Owned) => last_served.get(payer) ?? -1;
    const wrong = (other: Owned | undefined, how: string) =>
      other
        ? [
            `fair_turns: ${to.attempt_id} got a slot before ${other.attempt_id}, ${how}.`,
          ]
        : [];

    yield* wrong(
      waiting.find((other) => slots(other) < slots(to)),
      'whose key held fewer',
    );
    yield* wrong(
      waiting.find(
        (other) => slots(other) === slots(to) && served(other) < served(to),
      ),
      'whose key had gone longer without',
    );
    if (!is_takeover)
      yield* wrong(
        waiting.find((other) =>
          passed_over
            .get(to.budget_id)
            ?.some(
              (passed) =>
                passed.attempt_id === other.attempt_id &&
                passed.queued_at === other.queued_at,
            ),
        ),
        'whose run it had passed once already',
      );

    last_served.set(to.payer, index);
    for (const [run, passed] of passed_over)
      passed_over.set(
        run,
        passed.filter(({ budget_id }) => budget_id !== to.budget_id),
      );
    const rivals = waiting.filter(
      ({ payer, budget_id }) =>
        payer === to.payer && budget_id !== to.budget_id,
    );
    passed_over.set(to.budget_id, rivals);
  }
}
