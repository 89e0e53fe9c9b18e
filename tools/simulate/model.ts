import type {
  FaultCause,
  ModelOutcome,
  ModelRequest,
} from '@inquest/contracts';
import {
  play,
  readFile,
  readPrompt,
  say,
  type Move,
  type Prompt,
} from '@inquest/testing';
import type { World } from './world';

const UNSERVED: FaultCause[] = [
  'rate_limited',
  'rate_limited',
  'server_error',
  'bad_key',
  'too_long',
];
const MAYBE_SERVED: FaultCause[] = ['timeout', 'connection_lost'];

/** The scripted model on a bad day. It keeps its own count of what it was sent. */
export class Model {
  readonly received: string[] = [];

  constructor(
    private readonly world: World,
    private readonly script: string,
  ) {}

  answer(
    request_id: string,
    request: ModelRequest,
    estimate_tokens: number,
  ): ModelOutcome {
    this.received.push(request_id);
    const { dice, weather } = this.world;
    if (dice.chance(weather.model_fault)) {
      const cause = dice.pick([...UNSERVED, ...MAYBE_SERVED]);
      return {
        kind: 'fault',
        cause,
        message: `Simulated ${cause}.`,
        unserved: UNSERVED.includes(cause),
        usage: null,
      };
    }
    const move = this.move(promptOf(this.script, request));
    if ('status' in move)
      throw new Error(`The scripted model has no script ${this.script}.`);
    // Now and then a provider reports nothing, or more than was reserved.
    const share = dice.chance(0.02) ? 1.2 : dice.between(5, 40) / 100;
    return {
      kind: 'reply',
      text: move.text ?? '',
      tool_calls: (move.calls ?? []).map(
        ({ name, arguments: input }, index) => ({
          id: `c${index}`,
          name,
          input,
        }),
      ),
      cut_off: move.cut_off ?? false,
      usage: dice.chance(0.05)
        ? null
        : {
            input_tokens: Math.ceil(estimate_tokens * share),
            output_tokens: 50,
          },
      model: this.script,
      warnings: [],
    };
  }

  private move(prompt: Prompt): Move {
    const { dice, weather } = this.world;
    const proper = play(prompt);
    if (prompt.role === 'critic' && dice.chance(weather.critic_objects)) {
      return say({
        verdict: dice.pick([
          'supported',
          'revise',
          'revise',
          'replan',
          'unanswerable',
          'not_assessed',
        ]),
        objections: dice.pick([null, { C1: 'Simulated objection.' }]),
        reason: 'Simulated doubt.',
      });
    }
    if (!dice.chance(weather.model_nonsense)) return proper;
    const text = ('text' in proper && proper.text) || '';
    return dice.pick<Move>([
      { text: 'I would rather talk about it.' },
      { text: text.slice(0, text.length / 2), cut_off: true },
      { text: text.replaceAll('.py:', '.py:9') },
      { text: text.replaceAll('"R1"', '"R9"') },
      { text: text.replaceAll('"depends_on":[]', '"depends_on":["part1"]') },
      { calls: [readFile('payment.py')] },
      { text: `${dice.pick(['Too big', 'Blocked'])}: Simulated reluctance.` },
    ]);
  }
}

const promptOf = (model: string, { system, messages, tools }: ModelRequest) =>
  readPrompt({
    model,
    messages: [
      { role: 'system', content: system },
      ...messages.map(({ role, text }) => ({ role, content: text })),
    ],
    tools: tools === 'offered' ? [{}] : undefined,
  });
