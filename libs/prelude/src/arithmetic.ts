export const sum = <Item>(
  items: readonly Item[],
  measure: (item: Item) => number,
): number => items.reduce((total, item) => total + measure(item), 0);
