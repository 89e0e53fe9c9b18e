/** No reply takes longer, however steadily it comes. */
export const MAX_REQUEST_SECONDS = 7200;

/** Ends a request that has gone silent. Not `AbortSignal.timeout`, which cannot be put off. */
export class Deadline {
  private readonly passed = new AbortController();
  private readonly silence: NodeJS.Timeout;
  private readonly whole: NodeJS.Timeout;
  readonly signal = this.passed.signal;

  constructor(silence_seconds: number) {
    const after = (seconds: number, explanation: string) =>
      setTimeout(
        () => this.passed.abort(new Error(explanation)),
        seconds * 1000,
      );
    this.silence = after(
      silence_seconds,
      `No answer came within ${silence_seconds} s. Raise INQUEST_REQUEST_TIMEOUT_SECONDS to wait longer.`,
    );
    this.whole = after(
      MAX_REQUEST_SECONDS,
      `The answer had not ended after ${MAX_REQUEST_SECONDS} s.`,
    );
  }

  get explanation(): string {
    return (this.signal.reason as Error).message;
  }

  putOff(): void {
    this.silence.refresh();
  }

  clear(): void {
    clearTimeout(this.silence);
    clearTimeout(this.whole);
  }
}
