import {
  scopeBeforeDot,
  type FaultCause,
  type ModelOutcome,
  type ModelRequest,
} from '@inquest/contracts';
import { attemptIdOf, attempts } from '@inquest/rules/attempt';
import {
  play,
  readFile,
  readPrompt,
  say,
  type Move,
  type Prompt,
} from '@inquest/testing';
import { faultAt, outagesIn, type Outage } from './outages';
import type { World } from './world';

const SCRIPTS = [
  'leaf',
  'leaf',
  'search',
  'search',
  'tree',
  'tree',
  'chain',
  'nested',
  'repair',
  'synthesis',
];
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
  readonly complaints: string[] = [];
  private readonly received = new Set<string>();
  /** For each round, when its last `Retry-After` ends. */
  private readonly not_before = new Map<string, number>();
  private readonly scripts = new Map<string, string>();
  private readonly outages: Outage[];

  constructor(private readonly world: World) {
    this.outages = outagesIn(world);
  }

  answer(
    request_id: string,
    request: ModelRequest,
    estimate_tokens: number,
  ): ModelOutcome {
    this.receive(request_id);
    const { clock, dice, weather } = this.world;
    const fault = faultAt(this.outages, clock.now);
    if (fault) {
      this.not_before.set(
        roundOf(request_id),
        clock.now + (fault.retry_after_ms ?? 0),
      );
      return fault;
    }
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
    const script = this.scriptOf(scopeBeforeDot(request_id));
    const move = this.move(promptOf(script, request));
    if ('status' in move)
      throw new Error(`The scripted model has no script ${script}.`);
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
      model: script,
      warnings: [],
    };
  }

  private receive(request_id: string): void {
    const { requests } = this.world.state(attempts, attemptIdOf(request_id));
    const complain = (how: string) =>
      this.complaints.push(`The model was sent ${request_id} ${how}.`);
    if (this.received.has(request_id)) complain('twice');
    if (!requests.some((sent) => sent.request_id === request_id))
      complain('before it was in the journal');
    if (this.world.clock.now < (this.not_before.get(roundOf(request_id)) ?? 0))
      complain('before its Retry-After');
    this.received.add(request_id);
  }

  private scriptOf(run_id: string): string {
    const script = this.scripts.get(run_id) ?? this.world.dice.pick(SCRIPTS);
    this.scripts.set(run_id, script);
    return script;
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
        notes: dice.pick([null, ['Simulated note.']]),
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
      { text: `${text}\n\nThis follows from nothing that was read.` },
      { calls: [readFile('payment.py')] },
      { text: `${dice.pick(['Too big', 'Blocked'])}: Simulated reluctance.` },
    ]);
  }
}

const roundOf = (request_id: string) => request_id.replace(/\.\d+$/, '');

const promptOf = (model: string, { system, messages, tools }: ModelRequest) =>
  readPrompt({
    model,
    messages: [
      { role: 'system', content: system },
      ...messages.map(({ role, text }) => ({ role, content: text })),
    ],
    tools: tools === 'offered' ? [{}] : undefined,
  });
