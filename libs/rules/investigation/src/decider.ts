import {
  investigationStream,
  type InvestigationCommand,
  type InvestigationEvent,
  type Message,
  type StepEntry,
  type StepRef,
  type Variant,
} from '@inquest/contracts';
import {
  emit,
  unchanged,
  type Decider,
  type Decision,
} from '@inquest/rules/decider';
import { abridge, printable } from '@inquest/text';
import { recordChallenge } from './challenge/record';
import { consult } from './consult';
import { evolveInvestigation } from './evolve';
import { recordStep } from './record-step';
import { afterDeadLetter, recordReply } from './replies';
import {
  entryAt,
  entrySentAs,
  investigationPhase,
  openingQuestion,
  type Investigation,
} from './state';

type TakeStep = Variant<InvestigationCommand, 'TakeStep'>;

const TITLE_CHARACTERS = 200;

const investigationTitle = (investigation: Investigation): string =>
  printable(abridge(openingQuestion(investigation), TITLE_CHARACTERS));

function decide(
  investigation: Investigation,
  command: InvestigationCommand,
  now: number,
): Decision<InvestigationEvent> {
  switch (command.type) {
    case 'TakeStep':
      return takeStep(investigation, command, now);
    case 'ForkInvestigation':
      return investigation.entries.length > 0
        ? unchanged
        : emit({ ...command, type: 'InvestigationForked' });
    case 'RecordRound':
      return emit(...recordReply(investigation, command.result));
    case 'RecordChallenge':
      return emit(...recordChallenge(investigation, command));
    case 'RecordDeadLetter':
      return emit(...afterDeadLetter(investigation, command.message_id));
  }
}

/** Records the step unless it is here already, and asks whichever models it still lacks. */
function takeStep(
  investigation: Investigation,
  command: TakeStep,
  now: number,
): Decision<InvestigationEvent> {
  const { draft, max_tokens, history_tokens } = command;
  const events: InvestigationEvent[] = [];
  const messages: Message[] = [];
  const add = (added: InvestigationEvent[]) => {
    events.push(...added);
    for (const event of added)
      investigation = evolveInvestigation(investigation, { ...event, at: now });
  };

  let ref: StepRef | undefined = entrySentAs(
    investigation,
    draft,
    command.is_repeat,
  )?.step;
  if (!ref) {
    const recorded = recordStep(investigation, draft);
    if ('refusal' in recorded) return recorded;
    add(recorded.value.events);
    ref = recorded.value.step;
  }
  if (max_tokens !== undefined && max_tokens !== investigation.max_tokens)
    add([{ type: 'TokenLimitSet', max_tokens }]);

  for (const ask of missingAnswers(entryAt(investigation, ref), command)) {
    const asked = consult(investigation, entryAt(investigation, ref), {
      ...ask,
      history_tokens,
    });
    if ('refusal' in asked) return asked;
    add(asked.value.events);
    messages.push(...asked.value.messages);
  }
  return { events, messages };
}

/** An answer is paid for twice only if the caller now chooses another model or thinking mode. */
function missingAnswers(
  { analysis, review }: StepEntry,
  { model, chosen, reviewer }: TakeStep,
) {
  const isOutdone =
    analysis?.outcome &&
    model.metered &&
    (!analysis.model.metered ||
      chosen.some((field) => analysis.model[field] !== model[field]));
  const needsAnalysis =
    !analysis || analysis.outcome?.status === 'failed' || isOutdone;
  const needsReview =
    !review ||
    review.outcome?.status === 'failed' ||
    (review.outcome?.status === 'not_assessed' &&
      review.model.name !== reviewer?.name);
  return [
    ...(needsAnalysis ? [{ task: 'analysis', model } as const] : []),
    ...(reviewer && needsReview
      ? [{ task: 'review', model: reviewer } as const]
      : []),
  ];
}

export const investigations: Decider<
  Investigation,
  InvestigationCommand,
  InvestigationEvent
> = {
  stream: investigationStream,
  initial: (id) => ({
    id,
    entries: [],
    hypotheses: [],
    challenges: [],
    attempt_count: 0,
  }),
  decide,
  evolve: evolveInvestigation,
  list: (investigation) => ({
    title: investigationTitle(investigation),
    question: investigation.entries[0]?.step.step,
    status: investigationPhase(investigation),
  }),
};
