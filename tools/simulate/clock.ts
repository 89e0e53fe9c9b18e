/** Yields how many milliseconds to let pass before it goes on. */
export type Process = Generator<number, void>;

/** Simulated time: it jumps to whatever is due next. */
export class Clock {
  now = 0;
  /** Latest first, so that the next is popped from the end. */
  private readonly agenda: { at: number; act: () => void }[] = [];

  after(delay_ms: number, act: () => void): void {
    const at = this.now + delay_ms;
    this.agenda.splice(
      this.agenda.findLastIndex((entry) => entry.at > at) + 1,
      0,
      { at, act },
    );
  }

  spawn(process: Process): void {
    const step = process.next();
    if (!step.done) this.after(step.value, () => this.spawn(process));
  }

  /** Returns whether everything came to rest within this many steps. */
  run(max_steps: number): boolean {
    for (let steps = 0; steps < max_steps; steps++) {
      const next = this.agenda.pop();
      if (!next) return true;
      this.now = next.at;
      next.act();
    }
    return false;
  }
}
