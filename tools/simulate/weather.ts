import type { Dice } from './dice';

/** How likely each fault is. Every seed has its own, with some faults left out to let others show. */
export interface Weather {
  lose_message: number;
  duplicate_message: number;
  delay_message: number;
  /** As a message of its own, which the inbox cannot know for a duplicate. */
  repeat_result: number;
  crash_handler: number;
  crash_executor: number;
  freeze_executor: number;
  provider_outage: number;
  model_fault: number;
  model_nonsense: number;
  critic_objects: number;
  file_changes: number;
}

export function weatherOf(dice: Dice): Weather {
  const upTo = (most: number) => dice.pick([0, 0, most / 5, most]);
  return {
    lose_message: upTo(0.2),
    duplicate_message: upTo(0.4),
    delay_message: upTo(0.3),
    repeat_result: upTo(0.3),
    crash_handler: upTo(0.2),
    crash_executor: upTo(0.04),
    freeze_executor: upTo(0.04),
    provider_outage: upTo(0.6),
    model_fault: upTo(0.25),
    model_nonsense: upTo(0.25),
    critic_objects: upTo(0.4),
    file_changes: upTo(0.2),
  };
}
