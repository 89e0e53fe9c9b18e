// From /proc, so these need Linux.
import { readFileSync } from 'node:fs';

/** `VmRSS` is resident memory now, and `VmHWM` its peak. A process that has ended has none. */
export function memoryMb(
  pid: number | undefined,
  field: 'VmRSS' | 'VmHWM',
): number {
  try {
    const status = readFileSync(`/proc/${pid}/status`, 'utf8');
    const kib = new RegExp(`${field}:\\s*(\\d+)`).exec(status)?.[1] ?? 0;
    return (Number(kib) * 1024) / 1e6;
  } catch {
    return 0;
  }
}

/** User and system time, which Linux gives in hundredths. Other work on the machine changes it little. */
function secondsAt(pid: number | undefined, field: number): number {
  const fields = readFileSync(`/proc/${pid}/stat`, 'utf8')
    .split(') ')[1]
    ?.split(' ');
  return (Number(fields?.[field]) + Number(fields?.[field + 1])) / 100;
}

export const cpuSeconds = (pid: number | undefined): number =>
  secondsAt(pid, 11);

/** Of the children that have ended. */
export const childrenCpuSeconds = (pid: number | undefined): number =>
  secondsAt(pid, 13);
