import {
  Refused,
  type InvestigationView,
  type StepReceipt,
  type StepResult,
} from '@inquest/contracts';
import { accepted } from '@inquest/input';
import {
  entryAt,
  investigations,
  investigationView,
  isAnswered,
  noSuchInvestigation,
  stepResult,
  type Investigation,
} from '@inquest/rules/investigation';
import { Folds, type Folded } from '@inquest/service';
import { Injectable } from '@nestjs/common';
import { requireVersion } from '../http/version';

/** Reads investigations by folding their streams, so a caller always sees their own write. */
@Injectable()
export class InvestigationReader {
  constructor(private readonly folds: Folds) {}

  async load(id: string): Promise<Folded<Investigation>> {
    const folded = await this.folds.load(investigations, id);
    if (folded.version === 0) throw new Refused(noSuchInvestigation(id));
    return folded;
  }

  async view(id: string, at?: number): Promise<InvestigationView> {
    const latest = await this.load(id);
    if (at === undefined)
      return investigationView(latest.state, latest.version);
    requireVersion(at, latest.version);
    return investigationView(
      (await this.folds.loadAt(investigations, id, at)).state,
      at,
    );
  }

  async find(
    session_id: string,
    step_number: number,
    revision?: number,
  ): Promise<StepReceipt> {
    const { entries } = (await this.load(session_id)).state;
    const entry = entries.findLast(
      ({ step }) =>
        step.step_number === step_number &&
        step.revision === (revision ?? step.revision),
    );
    if (entry)
      return { session_id, step_number, revision: entry.step.revision };
    throw new Refused({
      code: 'not_found',
      message: `${session_id} has no ${revision ? `revision ${revision} of ` : ''}step ${step_number}.`,
    });
  }

  /** The step's result, or nothing if the signal comes first. Throws why its analysis failed. */
  async resultOf(
    receipt: StepReceipt,
    signal: AbortSignal,
  ): Promise<StepResult | undefined> {
    const { state } = await this.folds.waitFor(
      investigations,
      receipt.session_id,
      (investigation) => isAnswered(entryAt(investigation, receipt)),
      signal,
    );
    const entry = entryAt(state, receipt);
    return isAnswered(entry) ? accepted(stepResult(state, entry)) : undefined;
  }
}
