import { MAX_CALLS_A_TURN } from '@inquest/rules/attempt';
import { counted, section, thousands } from '@inquest/text';
import { isNarrow } from './narrow';
import { modelFor } from './roles';
import { nodeOf, settingsOf, type Job, type Run } from './state';

const TOKENS_A_LINE = 11;
/** The instructions, the tools and the question, which every turn pays for. */
const BASE_TOKENS = 1500;
const TOKENS_A_TURN = 8000;
const MAX_TURNS = 4;
/** With the places that they cite. */
const TOKENS_A_WORD = 3;

/** For each thing asked. Told only its limits, a model reads up to them. */
const USUAL_LINES = 80;

/**
 * The job's allowance as turns and lines, which a model can act on. Every turn pays for all that
 * was read before it, so lines read evenly over the turns are each paid for in half of the requests.
 */
export function budgetSection(
  run: Run,
  { allowance, task, node_id }: Job,
): string {
  const { overhead_tokens } = modelFor(run, task);
  const affordable = Math.floor(
    allowance.tokens / (TOKENS_A_TURN + overhead_tokens),
  );
  const turns = Math.min(
    allowance.requests - 1,
    MAX_TURNS,
    Math.max(1, affordable),
  );
  const readable =
    2 * (allowance.tokens / (turns + 1) - BASE_TOKENS - overhead_tokens);
  const lines = Math.floor(readable / TOKENS_A_LINE / 50) * 50;
  const words =
    Math.floor(settingsOf(run).limits.max_output_tokens / TOKENS_A_WORD / 50) *
    50;
  const reading =
    turns > 0 && lines > 0
      ? `At most about ${counted(lines, 'line')} to read, in ${counted(turns, 'turn')} of up to ${MAX_CALLS_A_TURN} calls`
      : 'No turn to read in';
  const limits = `${reading}, and ${thousands(Math.max(50, words))} words to reply.`;
  const node = nodeOf(run, node_id);
  const usual = node.requirement_ids.length * USUAL_LINES;
  return section(
    'Limits',
    node.status === 'ready' && isNarrow(run, node) && usual < lines
      ? `${limits} A question like this seldom needs over ${usual} lines and one turn.`
      : limits,
  );
}
