import type {
  Citation,
  DeliveryView,
  HypothesisView,
  InvestigationPhase,
  MemoryView,
  NodeStatus,
  Phase,
  RequirementState,
} from '@inquest/contracts';
import type { Paint } from './screen';

type Status =
  | Phase
  | NodeStatus
  | InvestigationPhase
  | HypothesisView['status']
  | RequirementState['status']
  | Citation['status']
  | DeliveryView['status']
  | MemoryView['status'];

const GOOD = { mark: '✓', colour: 'green' } as const;
const BUSY = { mark: '●', colour: 'cyan' } as const;
const IDLE = { mark: '○', colour: 'dim' } as const;
const DOUBTFUL = { mark: '◐', colour: 'yellow' } as const;
const BAD = { mark: '✗', colour: 'red' } as const;

const LOOKS = {
  running: BUSY,
  paused: DOUBTFUL,
  answered: GOOD,
  partial: DOUBTFUL,
  cancelled: IDLE,
  planning: BUSY,
  reviewing_plan: BUSY,
  ready: BUSY,
  waiting: IDLE,
  composing: BUSY,
  verifying: BUSY,
  correcting: BUSY,
  accepted: GOOD,
  unresolved: BAD,
  superseded: IDLE,
  open: IDLE,
  verified: GOOD,
  provisional: DOUBTFUL,
  current: GOOD,
  moved: DOUBTFUL,
  stale: BAD,
  concluded: GOOD,
  proposed: IDLE,
  active: BUSY,
  validated: GOOD,
  refuted: BAD,
  sending: BUSY,
  delivered: GOOD,
  skipped: IDLE,
  failed: BAD,
  pending: IDLE,
  extracted: GOOD,
} satisfies Record<Status, unknown>;

export function status(name: Status, paint: Paint): string {
  const { mark, colour } = LOOKS[name];
  return paint[colour](`${mark} ${name}`);
}
