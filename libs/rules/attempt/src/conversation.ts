import {
  TOOLS,
  type Artifact,
  type ModelMessage,
  type ModelReply,
  type ToolResult,
} from '@inquest/contracts';
import { cutToFit, lineRange } from '@inquest/text';
import { z } from 'zod';
import lastTurn from './prompts/last-turn.md';
import textProtocol from './prompts/text-protocol.md';
import { withoutThoughts } from './replies/objects';
import {
  openingArtifacts,
  specOf,
  termsOf,
  type Attempt,
  type SentRequest,
} from './state';

/** When a request must shrink, the task keeps this many times more than each piece of evidence. */
const TASK_WEIGHT = 8;

export const toolManual = (): string =>
  (manual ??= Object.entries(TOOLS)
    .map(([name, { description, input }]) => {
      const { properties, required } = z.toJSONSchema(input);
      return `- ${name}: ${description} ${JSON.stringify({ properties, required })}`;
    })
    .join('\n'));
let manual: string | undefined;

export function systemPrompt(attempt: Attempt): string {
  const { system, reading } = specOf(attempt);
  return reading && !termsOf(attempt).model.native_tools
    ? `${system}\n${textProtocol}\n${toolManual()}`
    : system;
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
      messages.push(
        ...turn(sent, sent.outcome, termsOf(attempt).model.native_tools, cap),
      );
    }
  }
  return isLastTurn
    ? [...messages, { role: 'user', text: lastTurn }]
    : messages;
}

function opening(attempt: Attempt, cap: number): string {
  const sections = specOf(attempt).parts.map((part) =>
    cutToFit([part].flat().join(''), cap * TASK_WEIGHT),
  );
  if (attempt.passages?.map)
    sections.push(`# The repository\n\n${cutToFit(attempt.passages.map, cap)}`);
  const artifacts = openingArtifacts(attempt).map((artifact) =>
    showArtifact(artifact, cap),
  );
  if (artifacts.length > 0) sections.push('# Artifacts', ...artifacts);
  return sections.join('\n\n');
}

function turn(
  { calls, results = [] }: SentRequest,
  reply: ModelReply,
  native: boolean,
  cap: number,
): ModelMessage[] {
  const shown = calls.map((call, index) => ({
    call,
    text: showResult(results[index], cap),
  }));
  if (native && reply.tool_calls.length > 0 && calls.length > 0) {
    return [
      {
        role: 'assistant',
        text: reply.text,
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
  const said =
    cutToFit(withoutThoughts(reply.text), cap * TASK_WEIGHT) || '(no text)';
  const answered = shown
    .map(({ call, text }) => `Result of ${call.name}:\n${text}`)
    .join('\n\n');
  const assistant: ModelMessage = {
    role: 'assistant',
    text: said,
    tool_calls: [],
  };
  return answered ? [assistant, { role: 'user', text: answered }] : [assistant];
}

function showResult(result: ToolResult | undefined, cap: number): string {
  if (!result) return 'Not run: too many calls in one turn.';
  const artifact = result.artifact && showArtifact(result.artifact, cap);
  return [artifact, cutToFit(result.text, cap)].filter(Boolean).join('\n');
}

/** The id is derived from the text, so the text cannot forge its own closing line. */
function showArtifact(artifact: Artifact, cap: number): string {
  const { id, text } = artifact;
  return `--- Artifact ${id}: ${lineRange(artifact)} ---\n${cutToFit(text, cap)}\n--- End of ${id} ---`;
}
