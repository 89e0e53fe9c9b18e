import { wrongUsage } from '../../exit';
import { controlRun } from './control';
import { CONTROLS, type Control, type PlanFlags } from './flags';
import { startRun } from './start';

export async function planCommand(words: string[], flags: PlanFlags) {
  if (flags.configure) {
    const { configure } = await import('./configure/configure');
    return configure(words, flags);
  }
  const controls = Object.keys(CONTROLS) as Control[];
  const control = controls.find((name) => flags[name]);
  if (control) return controlRun(control, words, flags);
  if (flags.run === undefined) return startRun(words, flags);
  throw wrongUsage(`--run goes with one of --${controls.join(', --')}.`);
}
