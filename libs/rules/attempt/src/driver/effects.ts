import type {
  Admission,
  Artifact,
  AttemptCommand,
  Citation,
  Interval,
  ModelOutcome,
  SlotClaim,
  ToolCall,
  ToolDefinition,
  ToolResult,
  WorkspaceRef,
} from '@inquest/contracts';
import type { Action } from '../next';
import type { Backoff } from '../outages/backoff';
import type { Attempt } from '../state';

export type RequestAction = Extract<Action, { type: 'request' }>;

/** All that driving an attempt does to the world. An executor gives the real ones, the simulator its own. */
export interface Effects {
  now(): number;
  /** Gives the way to call it off. */
  after(delay_ms: number, act: () => void): () => void;

  /** When this executor could do nothing, lately. */
  stalls(): Interval[];
  /** By `backoffKey`, and shared by all of this executor's attempts. */
  backoffs: Map<string, Backoff>;

  load(): Promise<Attempt>;
  append(commands: AttemptCommand[]): Promise<Attempt>;

  toolsFor(workspace: WorkspaceRef): ToolDefinition[];
  handOver(
    workspace: WorkspaceRef,
    query: string,
    limit: number,
    options: { can_search: boolean },
  ): Promise<{ artifacts: Artifact[]; map: string; skipped?: string[] }>;
  runTool(workspace: WorkspaceRef, call: ToolCall): Promise<ToolResult>;
  recheck(workspace: WorkspaceRef, citations: Citation[]): Promise<Citation[]>;

  /** Asks the ledger. If it queues the request, `onQueued` is called, and the answer waits for its turn or for `leave`. */
  reserve(
    attempt: Attempt,
    request: RequestAction,
    onQueued: () => void,
  ): Promise<Admission>;
  send(attempt: Attempt, request: RequestAction): Promise<ModelOutcome>;

  reportBug(error: unknown): void;
}

/** The slot that the attempt runs in. */
export interface HeldSlot {
  claim: SlotClaim;
  lease_ms: number;
  max_wait_ms: number;
  takeovers: number;
  /** Ends waits, but not a request in flight or the saving of its reply. */
  leave: AbortSignal;
  /** Ends everything: the round is no longer this executor's. */
  abandon: AbortSignal;
  /** Gives the slot up, which aborts `leave`. The attempt is not worth claiming before `until`. */
  stepAside: (until?: number) => void;
}
