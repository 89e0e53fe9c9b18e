import { parseArgs } from 'node:util';
import { badQuery } from '../fault';
import { events } from '../kubernetes/events';
import { Namespace, type Read } from '../kubernetes/namespace';
import { logs, pods } from '../kubernetes/pods';
import { rollouts } from '../kubernetes/rollouts';
import { narrowBy, narrowing } from '../labels';
import { CommonSettings, listOf, text } from '../settings';
import { defineSourceType } from '../source-type';

const READS = new Map<string, Read>(
  Object.entries({ events, rollouts, pods, logs }),
);
const LANGUAGE = `${[...READS.keys()].join('|')} [NAME_PREFIX] [-n NAMESPACE] [-l LABEL=VALUE]`;
const LABEL_VALUE = /^\w[\w.-]{0,62}$/;

const Settings = CommonSettings.extend({
  namespaces: listOf(
    text.regex(/^[a-z\d][a-z\d-]{0,62}$/, {
      error: "must be a namespace's name",
    }),
  ).refine(({ length }) => length > 0, { error: 'needs at least one' }),
  narrow_by: narrowBy('namespace', 'app'),
});

export const kubernetes = defineSourceType({
  language: LANGUAGE,
  settings: Settings,

  /** An alert's labels come from outside, so only what could be a label's value gets into a query. */
  opening({ namespaces, narrow_by }, alert) {
    const { namespace = '', ...labels } = Object.fromEntries(
      narrowing(narrow_by, alert).filter(([, it]) => LABEL_VALUE.test(it)),
    );
    const selector = Object.entries(labels).map((pair) => pair.join('='));
    const flags = [
      ...(namespaces.includes(namespace) ? ['-n', namespace] : []),
      ...(selector.length > 0 ? ['-l', selector.join()] : []),
    ];
    return Object.fromEntries(
      [...READS.keys()].map((read) => [read, [read, ...flags].join(' ')]),
    );
  },

  async ask(query, asking) {
    const { read, namespace, ...choice } = parse(query);
    const { namespaces } = asking.settings;
    if (namespace && !namespaces.includes(namespace))
      throw badQuery(`Its namespaces are ${namespaces.join(', ')}.`);
    const replies = await Promise.all(
      (namespace ? [namespace] : namespaces).map(async (name) => {
        const place = new Namespace(name, asking, choice);
        return { records: await read(place), notes: place.notes };
      }),
    );
    return {
      records: replies.flatMap(({ records }) => records),
      notes: replies.flatMap(({ notes }) => notes),
    };
  },

  async check(asking) {
    const { namespaces } = asking.settings;
    for (const name of namespaces)
      await new Namespace(name, asking, {}).checkRights();
    return `It lists events, rollouts and pods in ${namespaces.join(', ')}.`;
  },
});

/** `kubectl get pods` is `pods`, and `pod/checkout` is `checkout`. */
function parse(query: string) {
  const usage = badQuery(`Write: ${LANGUAGE}`);
  const args = query.replace(/^\s*(?:kubectl\s+)?(?:get\s+)?/, '').trim();
  try {
    const { values, positionals } = parseArgs({
      args: args.split(/\s+/),
      allowPositionals: true,
      options: {
        namespace: { type: 'string', short: 'n' },
        selector: { type: 'string', short: 'l' },
      },
    });
    const [verb = '', name, ...rest] = positionals;
    const read = READS.get(verb.toLowerCase());
    if (read && rest.length === 0)
      return { ...values, read, prefix: name?.replace(/^\w+\//, '') };
  } catch {
    throw usage;
  }
  throw usage;
}
