export type FileKind = 'source' | 'test' | 'other' | 'generated';

const GENERATED =
  /(?:^|\/)(?:node_modules|vendor|third_party|dist)\/|[.-]lock(?:\.json|\.yaml)?$|(?:^|\/)(?:go\.sum|(?:CHANGE(?:LOG|S)|HISTORY|changelog)(?:\.(?:md|rst|txt))?)$|\.(?:min\.\w+|map|snap|svg|pb\.\w+)$|_pb2\.py$|[._]generated\.\w+$/;

const TEST =
  /(?:^|\/)(?:tests?|testing|testdata|__tests__|__mocks__|specs?|e2e|fixtures)\/|(?:^|\/)(?:test_[^/]*|tests?\.\w+)$|[._-](?:tests?|spec)\.\w+$|(?:\wTests?|[a-z]IT)\.\w+$/;

/** Code that shows or measures the product without being it. */
const ILLUSTRATION =
  /^(?:docs?|examples?|samples?|bench|benches|benchmarks?)\//;

const SOURCE =
  /\.(?:[cm]?[jt]sx?|vue|svelte|pyi?|pyx|go|rs|java|kts?|scala|groovy|clj|cs|fs|[ch](?:pp|xx)?|cc|hh|mm?|swift|rb|php|exs?|erl|hs|ml|lua|dart|zig|jl|r|pl|pm|sh|bash|ps1|sql|proto|graphql|tf)$/i;

export const isCode = (path: string): boolean => SOURCE.test(path);

/** `other` is prose, configuration, data and examples. */
export function fileKind(path: string): FileKind {
  if (GENERATED.test(path)) return 'generated';
  if (TEST.test(path)) return isCode(path) ? 'test' : 'other';
  return isCode(path) && !ILLUSTRATION.test(path) ? 'source' : 'other';
}

const KINDS: FileKind[] = ['source', 'test', 'other', 'generated'];

/** The product's own code, then its tests, then the rest. The order is otherwise kept. */
export const codeFirst = (paths: readonly string[]): string[] =>
  KINDS.flatMap((kind) => paths.filter((path) => fileKind(path) === kind));
