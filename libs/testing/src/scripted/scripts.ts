/** How a scripted run goes. The model's name picks one. */
export interface Script {
  /** How many children the planner asks for, at each depth. */
  children: number[];
  /** Each child depends on the one before it. */
  chained?: boolean;
  /** The solver searches for the `Class.method` in the question, and reads it by its name. */
  searches?: boolean;
  /** The critic objects to the first claim, until that is amended. */
  objects?: boolean;
  /** Every role reads and writes about as much as a real model does, and no child has a planner. */
  heavy?: boolean;
  /** In quality mode, the critic orders this before it selects anything. */
  correction?: 'repair' | 'synthesize';
}

export const SCRIPTS: Record<string, Script> = {
  leaf: { children: [] },
  search: { children: [], searches: true },
  amend: { children: [], objects: true },
  tree: { children: [3] },
  heavy: { children: [3], heavy: true },
  chain: { children: [3], chained: true },
  nested: { children: [2, 2] },
  repair: { children: [], correction: 'repair' },
  synthesis: { children: [], correction: 'synthesize' },
};
