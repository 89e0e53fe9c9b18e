import type { Fields } from '../rows';
import type { TimeReader } from '../time/time-reader';
import { timeInValue } from '../time/written-time';
import { plainName, type Role, type Roles } from './roles';
import { deploymentOf } from './services';

const UNIT_MS = new Map(
  Object.entries({
    ...{ ns: 1e-6, nano: 1e-6, us: 1e-3, µs: 1e-3 },
    ...{ ms: 1, s: 1000, seconds: 1000, requesttime: 1000 },
  }),
);
const DURATION = /^\d+(?:\.\d+)? ?([mnuµ]?s)?$/;
const UNIT_IN_NAME = /(?:[mu]s|(?<!io)ns|nano|seconds|s|requesttime)$/;

/** A record's fields, by what they mean. */
export class NamedFields {
  constructor(
    readonly fields: Fields,
    readonly roles: Roles,
    readonly line: number,
    private readonly times: TimeReader,
  ) {}

  get(role: Role): string | undefined {
    const name = this.roles[role]?.[0];
    return name === undefined ? undefined : this.fields.get(name);
  }

  /** The first that can be read: a file may hold the time twice, or the date and the clock apart. */
  time(role: 'time' | 'end' = 'time'): number | undefined {
    const names = this.roles[role] ?? [];
    const values = names.map((name) => this.fields.get(name) ?? '');
    const clock = values.find((value) => /^\d\d?:\d\d/.test(value));
    for (const value of values) {
      const written =
        (clock && timeInValue(`${value.slice(0, 10)} ${clock}`)) ||
        timeInValue(value);
      const time = this.times.read(written, this.line);
      if (time !== undefined) return time;
    }
    return undefined;
  }

  service(): string | undefined {
    const pod = this.get('service') ?? this.get('pod');
    return pod === undefined ? this.get('container') : deploymentOf(pod);
  }

  /** The unit is in the value, in the field's name, or else the one given. */
  durationMs(usual_unit: 'ms' | 'us'): number | undefined {
    const written = this.get('duration');
    const found = written && DURATION.exec(written);
    if (!found) return undefined;
    const unit =
      found[1] ??
      UNIT_IN_NAME.exec(plainName(this.roles.duration?.[0] ?? ''))?.[0];
    return parseFloat(written) * (UNIT_MS.get(unit ?? usual_unit) ?? 1);
  }
}
