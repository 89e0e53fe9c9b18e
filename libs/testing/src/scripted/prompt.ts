import { numbersIn, textOf } from '@inquest/rules/evidence';

export interface ChatRequest {
  model: string;
  messages: { role: string; content: string | null }[];
  tools?: unknown[];
  tool_choice?: unknown;
  stream?: boolean;
}

export interface Place {
  path: string;
  start_line: number;
  end_line: number;
}

export interface ShownArtifact extends Place {
  text: string;
}

/** What a model can tell from a request, which is all that a script may go by. */
export interface Prompt {
  model: string;
  /** From the system prompt's "You are the …". */
  role: string;
  system: string;
  /** Everything after the system prompt. */
  text: string;
  problem: string;
  /** The node's question: the problem itself, at the root. */
  question: string;
  depth: number;
  requirement_ids: string[];
  /** In quality mode. */
  checks: { id: string; requirement_id: string }[];
  /** Those that a critic must compare, or a correction starts from. */
  candidate_ids: string[];
  /** How many children a planner may ask for. */
  room: number;
  /** Given before the first turn. */
  handed: ShownArtifact[];
  /** The places in the opening outline. */
  leads: Place[];
  /** Returned by tools since. */
  read: ShownArtifact[];
  /** How many replies the model has given in this conversation. */
  turn: number;
  last_message: string;
  tools: 'native' | 'text' | 'none';
  is_repair: boolean;
}

const EXCERPTS = /^== (.+)\n((?:(?:\d+\|.*|….*)(?:\n|$))+)/gm;
/** As a job that began under format 1 is shown them. */
const UNNUMBERED =
  /^--- Artifact (\S+): (.+):(\d+)(?:-(\d+))? ---\n([^]*?)\n--- End of \1 ---$/gm;

function artifactsIn(text: string): ShownArtifact[] {
  const numbered = [...text.matchAll(EXCERPTS)].flatMap(
    ([, path = '', body = '']) =>
      body.split(/^….*\n/m).flatMap((run) => {
        const lines = [...run.matchAll(/^(\d+)\|(.*)$/gm)];
        const [start_line, end_line] = [
          Number(lines[0]?.[1]),
          Number(lines.at(-1)?.[1]),
        ];
        return lines.length > 0
          ? {
              path,
              start_line,
              end_line,
              text: textOf(
                numbersIn({ start_line, end_line }).map(
                  (number) =>
                    lines.find(([, at]) => Number(at) === number)?.[2] ?? '',
                ),
              ),
            }
          : [];
      }),
  );
  const unnumbered = [...text.matchAll(UNNUMBERED)].map(
    ([, , path = '', start, end = start, shown = '']) => ({
      path,
      start_line: Number(start),
      end_line: Number(end),
      text: shown.replace(/\n\[… .* cut to fit\]$/, ''),
    }),
  );
  return [...numbered, ...unnumbered];
}

function leadsIn(opening: string): Place[] {
  const outline = /^# Where to look\n\n((?:.+\n?)+)/m.exec(opening)?.[1] ?? '';
  return [...outline.matchAll(/^(.+?): (.* \d+-\d+)$/gm)].flatMap(
    ([, path = '', places = '']) =>
      [...places.matchAll(/ (\d+)-(\d+)(?=,|$)/g)].map(([, start, end]) => ({
        path,
        start_line: Number(start),
        end_line: Number(end),
      })),
  );
}

/** The fenced text under each heading with this title. */
export function sectionsOf(text: string, title: string): string[] {
  const pattern = new RegExp(
    `^# ${title}.*\\n\\n(?:Asked: .*\\n\\n)?(\`{3,})\\w*\\n([^]*?)\\n\\1$`,
    'gm',
  );
  return [...text.matchAll(pattern)].map(([, , content = '']) => content);
}

export function readPrompt({
  model,
  messages,
  tools,
  tool_choice,
}: ChatRequest): Prompt {
  const contentOf = (wanted: (role: string) => boolean) =>
    messages
      .filter(({ role }) => wanted(role))
      .map(({ content }) => content ?? '');
  const system = contentOf((role) => role === 'system').join('\n');
  const [opening = '', ...later] = contentOf((role) => role !== 'system');
  const [problem = opening] = sectionsOf(opening, 'The problem');
  const requirements =
    /^# Requirements\n\n((?:- .*\n?)+)/m.exec(opening)?.[1] ?? '';
  const last_message = later.at(-1) ?? opening;
  const offered =
    tools?.length && tool_choice !== 'none'
      ? 'native'
      : system.includes('# Calling a tool')
        ? 'text'
        : 'none';
  return {
    model,
    role: /^You are the (\w+)/.exec(system)?.[1] ?? 'assistant',
    system,
    text: [opening, ...later].join('\n\n'),
    problem,
    question: sectionsOf(opening, 'Your part of it')[0] ?? problem,
    depth: Number(
      /^(?:At|- This question:) depth (\d+)/m.exec(opening)?.[1] ?? 0,
    ),
    requirement_ids: requirements.match(/(?<=^- )R\d+/gm) ?? [],
    checks: [...opening.matchAll(/^- (K\d+) \((R\d+)\): /gm)].map(
      ([, id = '', requirement_id = '']) => ({ id, requirement_id }),
    ),
    candidate_ids: opening.match(/(?<=^# Candidate )N[\d.]+$/gm) ?? [],
    room: Number(/leaves room for at most (\d+)/.exec(opening)?.[1] ?? 0),
    handed: artifactsIn(opening),
    leads: leadsIn(opening),
    read: artifactsIn(later.join('\n')),
    turn: contentOf((role) => role === 'assistant').length,
    last_message,
    tools: last_message.includes('This is your last turn') ? 'none' : offered,
    is_repair: later.some((text) => text.includes('The host could not accept')),
  };
}
