import type { Claim, ReportClaim } from '@inquest/contracts';
import { createContext } from 'react';

/** A candidate's claims have no status of their own. */
export type ShownClaim = Omit<Claim, 'requirement_ids'> &
  Partial<Pick<ReportClaim, 'status'>>;

export interface Opened {
  claim_id: string;
  /** Default: all of the claim's. */
  citation_index?: number;
}

export const EvidenceContext = createContext<{
  claims: ShownClaim[];
  open: (opened: Opened) => void;
}>({ claims: [], open: () => undefined });
