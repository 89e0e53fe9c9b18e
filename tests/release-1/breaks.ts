// Each function lists what a program written against the release would miss today. Additions are free.

const isObject = (value) => typeof value === 'object' && value !== null;
const brief = (value) => JSON.stringify(value)?.slice(0, 200) ?? 'missing';

/** Every released field must keep its value, and every list its length and order. */
export function valueBreaks(released, today, at = '') {
  if (released === today) return [];
  if (
    !isObject(released) ||
    !isObject(today) ||
    Array.isArray(released) !== Array.isArray(today)
  )
    return [`${at} was ${brief(released)}, and is ${brief(today)}`];
  if (Array.isArray(released) && released.length !== today.length)
    return [`${at} had ${released.length} items, and has ${today.length}`];
  return Object.entries(released).flatMap(([key, value]) =>
    valueBreaks(value, today[key], `${at}.${key}`),
  );
}

export const nameBreaks = (released, today, at = '') =>
  released
    .filter((name) => !today.includes(name))
    .map((name) => `${at} ${name} is gone`.trim());

/** Compares each released entry with today's of the same name. */
const entryBreaks = (released = {}, today = {}, at, compare) =>
  Object.entries(released).flatMap(([name, entry]) => {
    const here = `${at} ${name}`.trim();
    return Object.hasOwn(today, name)
      ? compare(entry, today[name], here)
      : `${here} is gone`;
  });

const newlyRequired = (released = {}, today = {}, at) =>
  Object.keys(today)
    .filter((name) => today[name].required && !released[name]?.required)
    .map((name) => `${at} ${name} is now required`);

const byName = (list = []) =>
  Object.fromEntries(list.map((each) => [each.name, each]));

export const cliBreaks = (released, today) =>
  entryBreaks(released, today, '', (before, now, command) => [
    ...newlyRequired(before, now, command),
    ...entryBreaks(before, now, command, (was, is, at) => [
      ...nameBreaks(was.takes, is.takes, `${at} with`),
      ...(is.choices
        ? nameBreaks(was.choices ?? ['any value'], is.choices, at)
        : []),
    ]),
  ]);

export const mcpBreaks = (released, today) =>
  entryBreaks(byName(released), byName(today), '', (was, is, at) =>
    schemaBreaks(was.inputSchema, is.inputSchema, at, {
      roots: [was.inputSchema, is.inputSchema],
      is_input: true,
    }),
  );

export function openApiBreaks(released, today) {
  const roots = [released, today];
  const schemas = (is_input) => (was, is, at) =>
    schemaBreaks(was.schema, is.schema, at, { roots, is_input });
  const operationBreaks = (was, is, at) => {
    const [before, now] = [was, is].map(({ parameters, requestBody }) => ({
      ...byName(parameters),
      ...(requestBody && { 'request body': requestBody }),
    }));
    return [
      ...newlyRequired(before, now, at),
      ...entryBreaks(before, now, at, (was, is, at) =>
        was.content
          ? entryBreaks(was.content, is.content, at, schemas(true))
          : schemas(true)(was, is, at),
      ),
      ...entryBreaks(was.responses, is.responses, at, (was, is, at) =>
        entryBreaks(was.content, is.content, at, schemas(false)),
      ),
    ];
  };
  return entryBreaks(released.paths, today.paths, '', (was, is, at) =>
    entryBreaks(was, is, at, operationBreaks),
  );
}

/** The shapes that a schema allows, with references followed, and unions and enums taken apart. */
function shapesOf(schema = {}, root) {
  const { $ref, anyOf, oneOf = anyOf, allOf, nullable, ...rest } = schema;
  const apart = (members) => members.flatMap((each) => shapesOf(each, root));
  if (nullable)
    return apart([{ ...schema, nullable: false }, { type: 'null' }]);
  if ($ref) {
    const [, ...keys] = $ref.split('/');
    return apart([keys.reduce((found, key) => found[key], root)]);
  }
  if (allOf?.length > 1) throw new Error('Intersections are not compared.');
  if (oneOf ?? allOf) return apart(oneOf ?? allOf);
  if (Array.isArray(rest.type))
    return apart(rest.type.map((type) => ({ ...rest, type })));
  return rest.enum?.map((value) => ({ ...rest, const: value })) ?? [rest];
}

/** Each released shape needs one of today's that has all of it. Failing that, the nearest says why. */
function schemaBreaks(released, today, at, context) {
  const { roots, is_input, above = [] } = context;
  if (above.includes(released)) return [];
  const inside = { ...context, above: [...above, released] };
  const shapes = shapesOf(today, roots[1]);
  return shapesOf(released, roots[0]).flatMap((was) => {
    const [nearest] = shapes
      .filter((is) => isSameKind(was, is, is_input))
      .map((is) => shapeBreaks(was, is, at, inside))
      .sort((a, b) => a.length - b.length);
    return nearest ?? `${at} ${was.const ?? was.type ?? 'any value'} is gone`;
  });
}

function isSameKind(was, is, is_input) {
  // An input may widen, and an output that was free may narrow.
  const [narrow, wide] = is_input ? [was, is] : [is, was];
  const types = [narrow.type, undefined];
  if (narrow.type === 'integer') types.push('number');
  if (!types.includes(wide.type)) return false;
  if (!('const' in is)) return true;
  return 'const' in was ? was.const === is.const : !is_input;
}

function shapeBreaks(was, is, at, context) {
  const compare = (was, is, at) => schemaBreaks(was, is, at, context);
  const [before, now] = [was.required ?? [], is.required ?? []];
  const changed = context.is_input
    ? now
        .filter((name) => !before.includes(name))
        .map((name) => `${at} ${name} is now required`)
    : before
        .filter((name) => is.properties?.[name] && !now.includes(name))
        .map((name) => `${at} ${name} may now be missing`);
  return [
    ...changed,
    ...entryBreaks(was.properties, is.properties, at, compare),
    ...['items', 'additionalProperties']
      .filter((key) => isObject(was[key]))
      .flatMap((key) => compare(was[key], is[key], at)),
  ];
}
