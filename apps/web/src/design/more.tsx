interface Pages {
  hasNextPage: boolean;
  fetchNextPage(): unknown;
}

/** For `useInfiniteQuery` over any list of the API. */
export const PAGED = {
  initialPageParam: undefined as string | undefined,
  getNextPageParam: (page: { next_cursor: string | null }) => page.next_cursor,
};

export const More = ({ of }: { of: Pages }) =>
  of.hasNextPage && (
    <button className="button more" onClick={() => of.fetchNextPage()}>
      Show more
    </button>
  );
