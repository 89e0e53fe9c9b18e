import type { Fields } from '../rows';

/** What a field may be called, best first, in lower case and without punctuation. */
const NAMES = {
  time: `timestamp time ts datetime eventtime logtime asctime starttimeunixnano timeunixnano starttimemillis
         starttime start timelocal timeiso8601 timeutc timestamputc timestampms timems timemillis realtimetimestamp
         observedtimeunixnano createdat date t`,
  end: 'endtimeunixnano endtime end',
  level: 'level severitytext severity loglevel levelname lvl priority',
  message: 'message msg log body content text logmessage line event',
  error: 'err error errmessage errormessage exception exceptionmessage excinfo',
  stack:
    'stack stacktrace errstack errorstack errorstacktrace exceptionstacktrace traceback',
  service: `servicename service svc app application appname deployment k8sdeploymentname resourceservicename
            kuberneteslabelsapp labelsapp labelsservice localendpointservicename syslogidentifier`,
  pod: 'podname pod k8spodname kubernetespodname labelspod',
  container: 'containername container kubernetescontainername job component',
  trace_id: 'traceid ddtraceid',
  span_id: 'spanid ddspanid',
  parent_id: 'parentspanid parentid parent',
  operation: 'operationname operation spanname name',
  duration: `durationms latencyms elapsedms tookms responsetimems durationus durationns durationnano durations
             durationseconds requesttime responsetime duration latency elapsed took`,
  status:
    'status statuscode httpstatus httpstatuscode httpresponsestatuscode resstatuscode responsecode',
  method: 'method httpmethod requestmethod reqmethod',
  path: 'path route url uri requesturi httproute httppath requrl endpoint',
  metric: 'metricname metric name kpiname',
  value: 'value',
};

export type Role = keyof typeof NAMES;

/** For each role, the fields that could fill it, best first. */
export type Roles = Partial<Record<Role, string[]>>;

const RANKED = Object.entries(NAMES).map(
  ([role, names]) => [role as Role, names.split(/\s+/)] as const,
);

export const plainName = (name: string): string =>
  name.toLowerCase().replace(/[^a-z\d]/g, '');

const MAX_REMEMBERED = 20_000;

/** The records whose names start alike. */
interface Known {
  roles?: Roles;
  next: Map<string, Known>;
}

/** Finds the roles among a record's fields. Most records of a file have the same names, so it remembers. */
export class RoleFinder {
  private readonly root: Known = { next: new Map() };
  private size = 0;

  of(fields: Fields): Roles {
    if (this.size > MAX_REMEMBERED) {
      this.root.next.clear();
      this.size = 0;
    }
    let known = this.root;
    for (const name of fields.keys()) {
      let next = known.next.get(name);
      if (!next) {
        known.next.set(name, (next = { next: new Map() }));
        this.size++;
      }
      known = next;
    }
    return (known.roles ??= rolesAmong([...fields.keys()]));
  }
}

function rolesAmong(names: string[]): Roles {
  const roles: Roles = {};
  for (const [role, ranked] of RANKED) {
    const rank = (name: string) => ranked.indexOf(plainName(name));
    const found = names.filter((name) => rank(name) >= 0);
    if (found.length > 0) roles[role] = found.sort((a, b) => rank(a) - rank(b));
  }
  return roles;
}
