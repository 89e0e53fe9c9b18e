/** Yields how many milliseconds to let pass before it goes on. */
export type Process = Generator<number, void>;

interface Appointment {
  at: number;
  act: () => void;
}

/** Node runs a tick that a microtask asks for once no microtask is left. That is far quicker than a turn of the event loop. */
const promisesSettled = () =>
  new Promise((resolve) => queueMicrotask(() => process.nextTick(resolve)));

/** Simulated time: it jumps to whatever is due next. */
export class Clock {
  /** Latest first, so that the next is popped from the end. */
  private readonly agenda: Appointment[] = [];
  private hasWoken = false;

  constructor(public now: number) {}

  /** Gives the way to call it off. */
  after(delay_ms: number, act: () => void): () => void {
    const appointment = { at: this.now + delay_ms, act };
    this.agenda.splice(
      this.agenda.findLastIndex(({ at }) => at > appointment.at) + 1,
      0,
      appointment,
    );
    return () => {
      const index = this.agenda.indexOf(appointment);
      if (index >= 0) this.agenda.splice(index, 1);
    };
  }

  spawn(process: Process): void {
    const step = process.next();
    if (!step.done) this.after(step.value, () => this.spawn(process));
  }

  /** For an act that settles a promise. Time stands still until all that awaits it has had its turn. */
  wake(delay_ms: number, act: () => void): () => void {
    return this.after(delay_ms, () => {
      this.hasWoken = true;
      act();
    });
  }

  /** Returns whether everything came to rest within this many steps. */
  async run(max_steps: number): Promise<boolean> {
    for (let steps = 0; steps < max_steps; steps++) {
      const next = this.agenda.pop();
      if (!next) return true;
      this.now = next.at;
      next.act();
      if (this.hasWoken) await promisesSettled();
      this.hasWoken = false;
    }
    return false;
  }
}
