import type { Page } from '@inquest/contracts';

export const MAX_PAGE_ITEMS = 500;

export async function allItems<Item>(
  read: (query: { cursor?: string; limit: number }) => Promise<Page<Item>>,
): Promise<Item[]> {
  const items: Item[] = [];
  let cursor: string | undefined;
  do {
    const page = await read({ cursor, limit: MAX_PAGE_ITEMS });
    items.push(...page.items);
    cursor = page.next_cursor ?? undefined;
  } while (cursor);
  return items;
}
