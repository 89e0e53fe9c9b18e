export const ROLES = [
  'planner',
  'solver',
  'critic',
  'synthesizer',
  'alternative',
] as const;
export type Role = (typeof ROLES)[number];

export const MODES = ['standard', 'quality'] as const;
export type Mode = (typeof MODES)[number];

/** The roles that get jobs. `alternative` is always bound, by default to the solver's model. */
export const rolesOf = (mode: Mode): Role[] =>
  ROLES.filter((role) => role !== 'alternative' || mode === 'quality');

export const ON_UNKNOWN = ['pause', 'retry', 'finish'] as const;

export const LIMITS = {
  max_agents: { default: 3, min: 1, max: 8, of: 'agents at once' },
  max_depth: { default: 4, min: 0, max: 8, of: 'levels below the root' },
  max_nodes: { default: 32, min: 1, max: 128, of: 'nodes ever made' },
  max_children: { default: 3, min: 1, max: 8, of: 'children of one split' },
  max_replans: { default: 2, min: 0, max: 4, of: 'replans of one node' },
  max_jobs: { default: 48, min: 0, max: 256, of: 'jobs' },
  max_requests: { default: 80, min: 0, max: 512, of: 'model requests' },
  max_tokens: { default: 120_000, min: 0, max: 2_000_000, of: 'tokens' },
  max_output_tokens: {
    default: 4096,
    min: 1,
    max: 32_768,
    of: 'output tokens of one request',
  },
  max_seconds: {
    default: 600,
    min: 1,
    max: 7200,
    of: 'seconds of active time',
  },
} as const;

export type LimitName = keyof typeof LIMITS;
export type Limits = Record<LimitName, number>;

export const LIMIT_NAMES = Object.keys(LIMITS) as LimitName[];

export const BUDGET_NAMES = ['default', 'large'] as const;

export const BUDGETS: Record<(typeof BUDGET_NAMES)[number], Partial<Limits>> = {
  default: {},
  large: {
    max_tokens: 600_000,
    max_requests: 160,
    max_output_tokens: 8192,
    max_seconds: 1800,
  },
};
