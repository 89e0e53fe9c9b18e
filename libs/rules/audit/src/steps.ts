import { breach, only, type Breaches, type Logged, type Scope } from './log';

const CONSULTATIONS = [
  ['analysis', 'AnalysisRequested', 'AnalysisFinished'],
  ['review', 'ReviewRequested', 'ReviewFinished'],
] as const;

/** Whatever an investigation asks of a model comes back, once. */
export function* auditSteps({ investigations, settled }: Scope): Breaches {
  for (const investigation of investigations.values()) {
    for (const [what, requested, finished] of CONSULTATIONS) {
      const awaited = new Map<string, Logged>();
      for (const entry of only(investigation, requested, finished)) {
        const { type, step_number, revision } = entry.event;
        const name = `The ${what} of step ${step_number}, revision ${revision},`;
        if (type === requested) awaited.set(name, entry);
        else if (!awaited.delete(name))
          yield breach('result_once', entry, `${name} was not awaited.`);
      }
      if (!settled) continue;
      for (const [name, entry] of awaited)
        yield breach('never_stuck', entry, `${name} never came back.`);
    }
  }
}
