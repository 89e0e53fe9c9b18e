import type { ModelReply, TokenUsage } from '@inquest/contracts';
import { stripVTControlCharacters } from 'node:util';
import { z } from 'zod';
import { classify } from '../faults/classify';
import { Fault } from '../faults/fault';
import { parseJson } from '../json';
import type { Output } from './program';

/** What a program's own JSON says. */
export interface Reading {
  text?: string;
  error?: string;
  status?: number;
  usage: TokenUsage | null;
  model?: string;
  cut_off?: boolean;
  ran_tool?: boolean;
}

interface Reader {
  name: string;
  read(values: unknown[]): Reading | undefined;
}

/** A count that a program may leave out. */
export const tokens = z.number().catch(0);

/** The values that fit a schema; programs add new kinds of event all the time. */
export const matching = <T>(schema: z.ZodType<T>, values: unknown[]): T[] =>
  values.flatMap((value) => schema.safeParse(value).data ?? []);

/** Of several models in one run, the one that wrote most gave the answer. */
export const mainModel = (written: [string, number][]): string | undefined =>
  written.toSorted(([, a], [, b]) => b - a)[0]?.[0];

const PLAIN_ERROR =
  /^(\[?(api )?error:|invalid api key|not logged in|authentication required)/i;
const STATUS = /(?:status|code|error)\W{1,4}([45]\d\d)\b/i;
/** Gemini's own code for a failed login, and a 429 modulo 256. */
const STATUS_BY_EXIT_CODE: Record<number, number> = { 41: 401, 173: 429 };

export function judge(cli: Reader, output: Output, model: string): ModelReply {
  const { exit_code } = output;
  const stdout = stripVTControlCharacters(output.stdout).trim();
  const reading = cli.read(jsonValues(stdout));
  const usage = reading?.usage ?? null;
  const text = (reading ? reading.text : stdout)?.trim();

  if (reading?.ran_tool) {
    throw new Fault({
      cause: 'model_gone',
      message:
        'It ran a tool of its own although all were turned off, so its answer was discarded. Choose another model.',
      usage,
    });
  }
  const plain_error = !reading && PLAIN_ERROR.test(stdout);
  if (exit_code !== 0 || reading?.error !== undefined || plain_error) {
    throw failure(cli, output, reading);
  }
  if (!text) {
    const cause = classify(output.stderr);
    throw new Fault({
      cause,
      ...(cause === 'server_error' && {
        message: 'It gave an empty answer. Try again, or choose another model.',
      }),
      detail: output.stderr,
      usage,
    });
  }
  return {
    kind: 'reply',
    text,
    tool_calls: [],
    cut_off: reading?.cut_off ?? false,
    usage,
    model: reading?.model ?? model,
    warnings: reading
      ? []
      : [`${cli.name} printed plain text, not JSON, so usage is estimated.`],
  };
}

function failure(cli: Reader, output: Output, reading?: Reading): Fault {
  const { stdout, stderr, exit_code } = output;
  const told = reading?.error ? reading : cli.read(jsonValues(stderr));
  const detail = told?.error || stderr.trim() || (reading ? '' : stdout);
  const status =
    told?.status ??
    STATUS_BY_EXIT_CODE[exit_code ?? 0] ??
    (Number(STATUS.exec(detail)?.[1]) || undefined);
  const cause = classify(detail, status);
  const usage = reading?.usage ?? null;
  return new Fault({
    cause,
    ...(cause === 'server_error' && {
      message: `It failed with ${exit_code === undefined ? 'a signal' : `exit code ${exit_code}`}. Check that ${cli.name} works by itself.`,
    }),
    detail,
    usage,
    // A program may make several requests, so few faults prove that none was served.
    unserved: !usage && (cause === 'bad_key' || cause === 'model_gone'),
  });
}

/** One document, perhaps after some notices, or one value a line. */
function jsonValues(text: string): unknown[] {
  const document = parseJson(
    text.slice(Math.max(0, text.search(/^[{[]\s*($|["{])/m))),
  );
  return document === undefined
    ? text.split('\n').flatMap((line) => parseJson(line) ?? [])
    : [document].flat();
}
