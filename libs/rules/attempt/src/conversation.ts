import type {
  Artifact,
  ModelMessage,
  ModelReply,
  ToolResult,
} from '@inquest/contracts';
import { showExcerpts } from '@inquest/rules/evidence';
import { cutToFit, lineRange, section } from '@inquest/text';
import { distinctArtifacts, openingArtifacts } from './artifacts';
import lastTurn from './prompts/last-turn.md';
import textProtocol from './prompts/text-protocol.md';
import { withoutThoughts } from './replies/thoughts';
import { specOf, termsOf, type Attempt, type SentRequest } from './state';

/** When a request must shrink, the task keeps this many times more than each piece of evidence. */
const TASK_WEIGHT = 8;
const MAX_REPLY_CHARACTERS = 40_000;

export function systemPrompt(attempt: Attempt): string {
  const { system } = specOf(attempt);
  if (!attempt.tools || termsOf(attempt).model.native_tools) return system;
  const manual = attempt.tools.map(
    ({ name, description, parameters: { properties, required } }) =>
      `- ${name}: ${description} ${JSON.stringify({ properties, required })}`,
  );
  return [system, textProtocol, ...manual].join('\n');
}

/** The journal as messages, with no piece of evidence longer than `cap` characters. */
export function conversation(
  attempt: Attempt,
  cap: number,
  isLastTurn: boolean,
): ModelMessage[] {
  const messages: ModelMessage[] = [
    { role: 'user', text: opening(attempt, cap) },
  ];
  for (let round = 1; round <= attempt.round; round++) {
    const remark = attempt.remarks.find((said) => said.round === round);
    if (remark)
      messages.push({
        role: 'user',
        text: cutToFit(remark.text, cap * TASK_WEIGHT),
      });
    for (const sent of attempt.requests) {
      if (sent.round !== round || sent.outcome?.kind !== 'reply') continue;
      // What was sent stays as it was, or caches and signed thoughts would be void.
      if (sent.hurried) messages.push({ role: 'user', text: lastTurn });
      messages.push(...turn(attempt, sent, sent.outcome, cap));
    }
  }
  return isLastTurn
    ? [...messages, { role: 'user', text: lastTurn }]
    : messages;
}

function opening(attempt: Attempt, cap: number): string {
  const { parts, verbatim = [], cites_lines } = specOf(attempt);
  const [map_title, artifacts_title] = cites_lines
    ? ['Where to look', 'Excerpts']
    : ['The repository', 'Artifacts'];
  const map = attempt.passages?.map;
  const artifacts = showArtifacts(attempt, openingArtifacts(attempt), cap);
  return [
    ...parts.map((part) => cutToFit([part].flat().join(''), cap * TASK_WEIGHT)),
    ...verbatim,
    ...(map ? [section(map_title, cutToFit(map, cap))] : []),
    ...(artifacts.length > 0 ? [section(artifacts_title, ...artifacts)] : []),
  ].join('\n\n');
}

function turn(
  attempt: Attempt,
  { calls, results = [] }: SentRequest,
  reply: ModelReply,
  cap: number,
): ModelMessage[] {
  const native = termsOf(attempt).model.native_tools;
  // A server that ignored the output limit does not get to fill the context.
  const most = Math.min(cap * TASK_WEIGHT, MAX_REPLY_CHARACTERS);
  const shown = calls.map((call, index) => ({
    call,
    text: showResult(attempt, results[index], cap),
  }));
  if (native && reply.tool_calls.length > 0 && calls.length > 0) {
    return [
      {
        role: 'assistant',
        text: cutToFit(reply.text, most),
        tool_calls: calls,
        replay: reply.replay,
      },
      ...shown.map(({ call, text }) => ({
        role: 'tool' as const,
        call_id: call.id,
        name: call.name,
        text,
      })),
    ];
  }
  // Providers refuse an empty message.
  const said = cutToFit(withoutThoughts(reply.text), most) || '(no text)';
  const answered = shown
    .map(({ call, text }) => `Result of ${call.name}:\n${text}`)
    .join('\n\n');
  const assistant: ModelMessage = {
    role: 'assistant',
    text: said,
    tool_calls: [],
    ...(reply.tool_calls.length === 0 && { replay: reply.replay }),
  };
  return answered ? [assistant, { role: 'user', text: answered }] : [assistant];
}

function showResult(
  attempt: Attempt,
  result: ToolResult | undefined,
  cap: number,
): string {
  if (!result) return 'Not run: too many calls in one turn.';
  const read = result.artifacts.filter(({ in_passing }) => !in_passing);
  return [...showArtifacts(attempt, read, cap), cutToFit(result.text, cap)]
    .filter(Boolean)
    .join('\n');
}

/** Neither way lets a text forge a heading: each line starts with its number, or the id comes from the text. */
function showArtifacts(
  attempt: Attempt,
  artifacts: Artifact[],
  cap: number,
): string[] {
  if (specOf(attempt).cites_lines)
    return showExcerpts(artifacts).map((excerpt) => cutToFit(excerpt, cap));
  return distinctArtifacts(artifacts).map(
    (artifact) =>
      `--- Artifact ${artifact.id}: ${lineRange(artifact)} ---\n${cutToFit(artifact.text, cap)}\n--- End of ${artifact.id} ---`,
  );
}
