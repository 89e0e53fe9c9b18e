import type { Citation, Claim, ReportClaim } from '@inquest/contracts';
import { createContext } from 'react';

/** `read_line` is where the quote began in its excerpt, if it may since have moved. */
export type ShownCitation = Citation & { read_line?: number };

/** A candidate's claims have no status of their own. */
export type ShownClaim = Omit<Claim, 'requirement_ids' | 'citations'> &
  Partial<Pick<ReportClaim, 'status'>> & { citations: ShownCitation[] };

export interface Opened {
  claim_id: string;
  /** Default: all of the claim's. */
  citation_index?: number;
}

export const EvidenceContext = createContext<{
  claims: ShownClaim[];
  open: (opened: Opened) => void;
}>({ claims: [], open: () => undefined });
