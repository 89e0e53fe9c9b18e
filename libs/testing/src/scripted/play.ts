import { amendment, solution, synthesis } from './answers';
import { readFile, say, useTools, type Move } from './moves';
import { notes } from './notes';
import type { Prompt } from './prompt';
import { ruling } from './ruling';
import { SCRIPTS, type Script } from './scripts';
import { findings, searches } from './searcher';

const ASPECTS = ['where it starts', 'what it does', 'how it ends'];
const HEAVY_READ_LINES = 150;
const HEAVY_OUTPUT_TOKENS = { call: 200, reply: 1200 };

/** The scripted model: it keeps no state, plays every role, and quotes what the real tools return. */
export function play(prompt: Prompt): Move {
  const script = SCRIPTS[prompt.model];
  if (!script) {
    const message = `The model ${prompt.model} does not exist. The scripts are ${Object.keys(SCRIPTS).join(', ')}.`;
    return {
      status: 404,
      body: { error: { message, code: 'model_not_found' } },
    };
  }
  const reading =
    prompt.tools !== 'none' && !prompt.is_repair
      ? explore(prompt, script)
      : undefined;
  const move = reading ?? conclude(prompt, script);
  return script.heavy
    ? {
        ...move,
        output_tokens: HEAVY_OUTPUT_TOKENS[reading ? 'call' : 'reply'],
      }
    : move;
}

const isAmending = ({ text }: Prompt) => text.includes('\n# Objections\n');

function explore(prompt: Prompt, script: Script): Move | undefined {
  const { role, turn, handed, leads, read } = prompt;
  if (script.searches)
    return role === 'solver' && turn === 0
      ? useTools(prompt, ...searches(prompt))
      : undefined;
  const { heavy } = script;
  const reads =
    role === 'solver' && !isAmending(prompt)
      ? heavy
        ? 3
        : 1
      : heavy && role === 'critic'
        ? 1
        : 0;
  if (read.length >= reads || turn > reads) return undefined;
  // Siblings get much the same places, so each starts on a different one.
  const aspect = Math.max(
    0,
    ASPECTS.findIndex((name) => prompt.question.startsWith(`About ${name}`)),
  );
  const places = handed.length > 0 ? handed : leads;
  const place = places[(aspect + turn) % places.length];
  if (place) {
    const { path, start_line, end_line } = place;
    return useTools(
      prompt,
      readFile(
        path,
        start_line,
        heavy ? start_line + HEAVY_READ_LINES : end_line,
      ),
    );
  }
  const listed = turn > 0 && /^\S+\.[a-z]\w*$/m.exec(prompt.last_message)?.[0];
  return useTools(
    prompt,
    listed ? readFile(listed, 1) : { name: 'deep_list_files', arguments: {} },
  );
}

function conclude(prompt: Prompt, script: Script): Move {
  if (isAmending(prompt)) return { text: amendment(prompt) };
  switch (prompt.role) {
    case 'planner':
      return say(plan(prompt, script));
    case 'solver':
      return { text: script.searches ? findings(prompt) : solution(prompt) };
    case 'synthesizer':
      return { text: synthesis(prompt) };
    case 'archivist':
      return say(notes(prompt));
    case 'critic':
      return say(
        prompt.candidate_ids.length > 0
          ? ruling(prompt, script)
          : verdict(prompt, script),
      );
    default:
      return {
        text: 'This is a scripted reply. It shows that the request arrived, and nothing more.',
      };
  }
}

const verdict = ({ text }: Prompt, { objects }: Script) =>
  objects && !text.includes('the amended claim')
    ? { verdict: 'revise', objections: { C1: 'The script objects.' } }
    : {
        verdict: 'supported',
        reason: 'The scripted critic supports everything.',
      };

function plan(prompt: Prompt, { children, chained, heavy }: Script): object {
  const wanted = ASPECTS.slice(0, children[prompt.depth] ?? 0);
  const requirements = (wanted.length > 0 ? wanted : ['what was asked']).map(
    (aspect, index) => ({
      id: `R${index + 1}`,
      text: `Explain ${aspect}.`,
    }),
  );
  const isFirst = prompt.requirement_ids.length === 0;
  const deliverable = /^(design|plan)\b|\bmigrat/i.test(prompt.problem)
    ? 'plan'
    : 'answer';
  const ids = isFirst
    ? requirements.map(({ id }) => id)
    : prompt.requirement_ids;
  const written = prompt.system.includes('# Write the checks')
    ? ids.map((requirement_id, index) => ({
        id: `K${index + 1}`,
        requirement_id,
        text: `Quotes the code behind ${requirement_id}.`,
      }))
    : undefined;
  const checks = written ?? prompt.checks;
  const opening = {
    ...(isFirst && { deliverable, requirements }),
    checks: written,
  };
  if (wanted.length === 0 || prompt.room < wanted.length)
    return { ...opening, decision: 'leaf' };
  const parts = wanted.map((aspect, index) => {
    const requirement_ids =
      ids.length === wanted.length ? ids.slice(index, index + 1) : ids;
    const own = checks.filter(({ requirement_id }) =>
      requirement_ids.includes(requirement_id),
    );
    return {
      key: `part${index + 1}`,
      leaf: heavy === true,
      question: `About ${aspect}: ${prompt.question.slice(0, 500)}`,
      requirement_ids,
      check_ids: own.length > 0 ? own.map(({ id }) => id) : undefined,
      depends_on: chained && index > 0 ? [`part${index}`] : [],
    };
  });
  return { ...opening, decision: 'split', children: parts };
}
