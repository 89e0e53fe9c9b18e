// What programs can be written against, read from today's code in the form in which it was frozen.
import { InquestClient } from '@inquest/client';
import { builtProgram, CHECKOUT, makeFolder } from '@inquest/testing';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { build } from 'esbuild';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import ts from 'typescript';

const manifest = JSON.parse(
  readFileSync(join(CHECKOUT, 'package.json'), 'utf8'),
);

export async function openApiDocument({ url }) {
  return (await fetch(`${url}/openapi.json`)).json();
}

export async function mcpTools({ url, api_key }) {
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(
    new StreamableHTTPClientTransport(new URL(`${url}/v1/mcp`), {
      requestInit: { headers: { authorization: `Bearer ${api_key}` } },
    }),
  );
  try {
    return (await client.listTools()).tools;
  } finally {
    await client.close();
  }
}

/** A command imports its work only when it is run. */
const withoutActions = {
  name: 'without-actions',
  setup: ({ onResolve }) =>
    onResolve({ filter: /^/ }, ({ kind }) =>
      kind === 'dynamic-import' ? { external: true } : undefined,
    ),
};

/** From the program itself, since `--help` leaves out hidden commands and flags. */
export async function cliCommands() {
  const outfile = join(makeFolder('cli'), 'program.cjs');
  await build({
    entryPoints: [join(CHECKOUT, 'apps/cli/src/program.ts')],
    outfile,
    bundle: true,
    platform: 'node',
    loader: { '.md': 'text' },
    logLevel: 'error',
    plugins: [withoutActions],
  });
  const { program } = createRequire(import.meta.url)(outfile);
  return Object.fromEntries(describeCommand(program, ''));
}

function describeCommand(command, parent) {
  const inputs = Object.fromEntries([
    ...command.registeredArguments.map((argument, index) => [
      `argument ${index + 1}`,
      {
        required: argument.required,
        takes: argument.variadic ? ['a value', 'several values'] : ['a value'],
        choices: argument.argChoices,
      },
    ]),
    ...command.options.flatMap((option) =>
      [option.short, option.long].filter(Boolean).map((flag) => [
        flag,
        {
          required: option.mandatory,
          takes: [
            !option.required && 'no value',
            (option.required || option.optional) && 'a value',
            option.variadic && 'several values',
          ].filter(Boolean),
          choices: option.argChoices,
        },
      ]),
    ),
  ]);
  return [command.name(), ...command.aliases()].flatMap((name) => [
    [parent + name, inputs],
    ...command.commands.flatMap((under) =>
      describeCommand(under, `${parent}${name} `),
    ),
  ]);
}

export function packageExports() {
  const client = new InquestClient({ url: 'http://127.0.0.1', api_key: '' });
  return [
    ...Object.keys(manifest.bin).map((name) => `bin ${name}`),
    ...Object.keys(manifest.exports).map((path) => `entry ${path}`),
    ...exportedValues().map((name) => `value ${name}`),
    ...Object.entries(client).flatMap(([name, member]) =>
      typeof member === 'object'
        ? Object.keys(member).map((method) => `client.${name}.${method}`)
        : `client.${name}`,
    ),
    ...exportedTypes().map((name) => `type ${name}`),
  ].sort();
}

function exportedValues() {
  const script = `import(process.argv[1]).then((all) => console.log(Object.keys(all).join()))`;
  return execFileSync(process.execPath, ['-e', script, builtProgram('client')])
    .toString()
    .trim()
    .split(',');
}

/** Those that can stand as a type. `export type *` also lists constants, which nobody can use. */
function exportedTypes() {
  const { options, fileNames } = ts.getParsedCommandLineOfConfigFile(
    join(CHECKOUT, 'tools/build/tsconfig.types.json'),
    { types: [], lib: [] },
    ts.sys,
  );
  const program = ts.createProgram(fileNames, options);
  const checker = program.getTypeChecker();
  const isType = (symbol) =>
    (symbol.flags & ts.SymbolFlags.Alias
      ? checker.getAliasedSymbol(symbol)
      : symbol
    ).flags & ts.SymbolFlags.Type;
  return checker
    .getExportsOfModule(
      checker.getSymbolAtLocation(program.getSourceFile(fileNames[0])),
    )
    .filter(isType)
    .map(({ name }) => name);
}
