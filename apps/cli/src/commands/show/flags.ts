import type { ReportFlags } from '../../input/command';

export interface ShowFlags extends ReportFlags {
  at?: number;
}
