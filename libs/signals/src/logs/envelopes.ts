import { deploymentOf } from '../records/services';
import { levelNamed } from './levels';

/** A line as its program wrote it, with what the layers around it said. */
export interface Unwrapped {
  text: string;
  time?: string;
  service?: string;
  level?: string;
}

const ENVELOPES = [
  // kubectl logs --prefix
  /^\[pod\/(?<pod>[^/\]]+)\/[^\]]+\] /,
  // docker compose logs
  /^(?<pod>[a-z][\w.-]*?)(?:[-_]\d+ +| {2,})\| ?/,
  // A container runtime's own file
  /^(?<time>\d{4}-[^ ]+) std(?:out|err) [FP] ?/,
  // --timestamps, which always has nine decimals
  /^(?<time>\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{9}(?:Z|[+-]\d\d:\d\d)) /,
  // Syslog, RFC 5424
  /^<(?<priority>\d{1,3})>1 (?<time>\S+) \S+ (?<service>\S+) \S+ \S+ (?:-|(?:\[[^\]]*\])+) ?/,
  // Syslog, RFC 3164, and journalctl
  /^(?:<(?<priority>\d{1,3})>)?(?<time>[A-Z][a-z]{2} [ \d]\d [\d:.]{8,15}|\d{4}-\d\d-\d\dT[\d:.]+[+-][\d:]+) (?!(?:[A-Z]+|debug|info|warn|warning|error) )[\w.-]+ (?<service>[A-Za-z][\w./-]*)(?:\(\w+\))?(?:\[\d+\])?: /,
];

/** Most lines have none, and one test is cheaper than six. */
const ANY_ENVELOPE = new RegExp(
  `^(?:${ENVELOPES.map(({ source }) => source.replace(/\(\?<\w+>/g, '(?:')).join('|')})`,
);

export function unwrap(line: string): Unwrapped {
  const found: Unwrapped = { text: line };
  if (!ANY_ENVELOPE.test(line)) return found;
  for (const envelope of ENVELOPES) {
    const match = envelope.exec(found.text);
    if (!match?.groups) continue;
    const { pod, service, time, priority } = match.groups;
    found.text = found.text.slice(match[0].length);
    found.time ??= time;
    found.service ??= pod ? deploymentOf(pod) : service;
    if (priority) found.level = levelNamed(String(Number(priority) % 8));
  }
  return found;
}
