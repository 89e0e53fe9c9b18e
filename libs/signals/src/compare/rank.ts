import { sum } from '@inquest/prelude';
import { SYMPTOM_WEIGHT, type Finding } from './finding';

/** What each further kind of evidence adds to a service's strongest. */
const SUPPORT = 0.25;
/** Below this, a service is not named. */
const MIN_SCORE = 0.1;

/** A line like these reports somebody else's failure. */
const ABOUT_OTHERS =
  /upstream|downstream|bad gateway|\b50[234]\b|connection (?:refused|reset)|econn|unreachable|deadline exceeded|HttpServerError|circuit/i;

export interface Ranked {
  service: string;
  score: number;
  /** Strongest first. */
  findings: Finding[];
}

type Call = [caller: string, callee: string];

/** The services with findings, likeliest cause first. */
export function rank(found: Finding[], calls: Call[]): Ranked[] {
  const findings = found
    .map((finding) =>
      !finding.is_symptom && isEcho(finding, found, calls)
        ? {
            ...finding,
            is_symptom: true,
            weight: finding.weight * SYMPTOM_WEIGHT,
          }
        : finding,
    )
    .sort((a, b) => b.weight - a.weight);
  return [...new Set(findings.map(({ service }) => service))]
    .map((service) => {
      const own = findings.filter((finding) => finding.service === service);
      return { service, score: scoreOf(own), findings: own };
    })
    .filter(({ score }) => score >= MIN_SCORE)
    .sort((a, b) => b.score - a.score);
}

/** Logs and spans often show one failure twice, and one fault moves many metrics. Each family counts once. */
export const familyOf = ({ kind, failure }: Finding): string =>
  failure !== undefined || kind === 'span_errors'
    ? 'failure'
    : kind.replace(/^log_.*/, 'log');

function scoreOf(findings: Finding[]): number {
  const [best = 0, ...others] = findings
    .filter(
      (it, at) =>
        findings.findIndex((other) => familyOf(other) === familyOf(it)) === at,
    )
    .map(({ weight }) => weight);
  return best + SUPPORT * sum(others, (weight) => weight);
}

/** Failures travel up to callers. Each caller then reports them as its own. */
function isEcho(finding: Finding, all: Finding[], calls: Call[]): boolean {
  const { service, failure, weight } = finding;
  if (failure === undefined) return false;
  const words = new Set(failure.toLowerCase().split(/[^\w-]+/));
  const namesSuspect = all.some(
    (it) =>
      it.service !== service &&
      words.has(it.service.toLowerCase()) &&
      !it.is_symptom &&
      it.weight >= weight / 2,
  );
  const called = calls
    .filter(([caller]) => caller === service)
    .map(([, callee]) => callee);
  return (
    ABOUT_OTHERS.test(failure) ||
    namesSuspect ||
    all.some(
      (it) =>
        called.includes(it.service) &&
        familyOf(it) === 'failure' &&
        it.weight >= weight * 0.8,
    )
  );
}
