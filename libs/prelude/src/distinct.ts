/** One item for each key: the last that has it, in the place of the first. */
export const distinctBy = <Item>(
  items: readonly Item[],
  keyOf: (item: Item) => string | number,
): Item[] => [...new Map(items.map((item) => [keyOf(item), item])).values()];
