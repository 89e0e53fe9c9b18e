/** An attempt with an open round. */
export interface InQueue {
  budget_id: string;
  /** The key, channel or alert rule that it is charged to. */
  payer: string;
  has_slot: boolean;
  /** When its payer was last given a slot; 0 for never. */
  served_at: number;
  /** When it joined the queue, or its run was last given a slot. */
  turn_at: number;
  queued_at: number;
}

/**
 * The waiting attempts, in the order in which they get slots. A slot goes to the payer that holds
 * the fewest, or has waited longest among equals, and then to that payer's runs in turn.
 * An executor claims the first with the same rule in SQL.
 */
export function waitingLine<Entry extends InQueue>(
  queue: readonly Entry[],
): Entry[] {
  const byTurn = (a: Entry, b: Entry) =>
    a.turn_at - b.turn_at || a.queued_at - b.queued_at;
  const waiting = queue.filter(({ has_slot }) => !has_slot).sort(byTurn);
  const runsInTurn = inRounds(waiting, ({ budget_id }) => budget_id, []);
  return inRounds(
    runsInTurn.sort((a, b) => a.served_at - b.served_at),
    ({ payer }) => payer,
    queue.filter(({ has_slot }) => has_slot),
  );
}

/** Every owner's first entry, then every owner's second, and so on. Those `served` count as had. */
function inRounds<Entry>(
  entries: Entry[],
  ownerOf: (entry: Entry) => string,
  served: Entry[],
): Entry[] {
  const turns = new Map<string, number>();
  const takeTurn = (entry: Entry) => {
    const round = turns.get(ownerOf(entry)) ?? 0;
    turns.set(ownerOf(entry), round + 1);
    return { entry, round };
  };
  served.forEach(takeTurn);
  return entries
    .map(takeTurn)
    .sort((a, b) => a.round - b.round)
    .map(({ entry }) => entry);
}

/** 1 if the run is next. None while it has a slot, or wants none. */
export function placeInLine(
  queue: readonly InQueue[],
  budget_id: string,
): number | undefined {
  const isOwn = (entry: InQueue) => entry.budget_id === budget_id;
  if (queue.some((entry) => isOwn(entry) && entry.has_slot)) return undefined;
  return waitingLine(queue).findIndex(isOwn) + 1 || undefined;
}
