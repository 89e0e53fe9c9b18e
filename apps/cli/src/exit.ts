import { InquestError } from '@inquest/client';
import { REFUSAL_STATUS, Refused, type RefusalCode } from '@inquest/contracts';
import { CommanderError } from 'commander';
import { clean, safeJson } from './terminal/clean';
import { stderr, stdout } from './terminal/screen';

export const EXIT = {
  ok: 0,
  failed: 1,
  usage: 2,
  /** A run is paused, cancelled or short of `--strict`, or a citation is stale. */
  incomplete: 3,
  interrupted: 130,
} as const;

const INTERRUPT_GRACE_MS = 3000;

export const wrongUsage = (message: string) =>
  new Refused({ code: 'invalid_input', message });

export function refusalCode(error: unknown): RefusalCode | undefined {
  if (error instanceof InquestError) return error.problem.code;
  return error instanceof Refused ? error.refusal.code : undefined;
}

/** Tells the user what went wrong, and gives the exit code. */
export function reportFailure(error: unknown): number {
  if (error instanceof CommanderError) {
    return error.exitCode === 0 ? EXIT.ok : EXIT.usage;
  }
  if (error instanceof Error && error.name === 'AbortError') {
    return EXIT.interrupted;
  }
  stderr.write([`${stderr.paint.red('error:')} ${clean(messageOf(error))}`]);

  const code = refusalCode(error);
  return code && blamesInput(code) ? EXIT.usage : EXIT.failed;
}

/** For a script that reads JSON. The arguments are read as typed, since they may not have parsed. */
export function printFailureAsJson(error: unknown, args: string[]): void {
  const typed = args.includes('--') ? args.slice(0, args.indexOf('--')) : args;
  const isStep = typed[0] === 'thinkdeep';
  const wantsJson =
    typed.includes('--json') ||
    (isStep && !/--format[ =]text\b/i.test(typed.join(' ')));
  if (!wantsJson || stdout.hasWritten()) return;
  const failure = { ...failureOf(error), ...(isStep && { session_id: null }) };
  stdout.write([safeJson(failure, 2)]);
}

function failureOf(error: unknown) {
  if (error instanceof CommanderError) {
    const message =
      error.code === 'commander.help'
        ? 'A command is missing. See --help.'
        : error.message.replace(/^error: /, '');
    return { error: message, code: 'invalid_input' };
  }
  return { error: messageOf(error), code: refusalCode(error) ?? null };
}

const messageOf = (error: unknown) =>
  error instanceof Error ? error.message : String(error);

const blamesInput = (code: RefusalCode) =>
  code.endsWith('_not_allowed') ||
  [400, 413, 422].includes(REFUSAL_STATUS[code]);

/** Turns Ctrl-C into an abort, so that a command has a moment to say what it leaves behind. */
export function interruption(): AbortSignal {
  const controller = new AbortController();
  process.on('SIGINT', () => {
    controller.abort();
    setTimeout(
      () => process.exit(EXIT.interrupted),
      INTERRUPT_GRACE_MS,
    ).unref();
  });
  return controller.signal;
}
