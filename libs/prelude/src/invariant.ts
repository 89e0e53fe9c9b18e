/** For a value whose absence means a bug in the rules, never bad input. */
export function present<Value>(value: Value | undefined, what: string): Value {
  if (value === undefined)
    throw new Error(`Invariant broken: ${what} is missing.`);
  return value;
}
