// Apart from the schemas, so that the web view can use these without loading zod.

/** In place of names, it turns off the sources that a workspace has saved. */
export const NO_LIVE_SOURCES = 'none';

export const liveNamesIn = (choice = ''): string[] => [
  ...new Set(
    choice
      .toLowerCase()
      .split(/[\s,]+/)
      .filter((name) => name && name !== NO_LIVE_SOURCES),
  ),
];
