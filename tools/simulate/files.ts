import type {
  Artifact,
  Citation,
  Origin,
  ToolCall,
  ToolResult,
} from '@inquest/contracts';
import { present } from '@inquest/prelude';
import {
  linesIn,
  recheckCitation,
  SEARCHES_FOLDER,
  showExcerpts,
  textOf,
} from '@inquest/rules/evidence';
import { hash } from 'node:crypto';
import type { World } from './world';

const ORIGINS: Record<string, Origin> = {
  'checkout.py': { kind: 'file' },
  'payment.py': { kind: 'file' },
  'retry.py': { kind: 'file' },
  '@included/gateway.log': { kind: 'snapshot' },
  '@vendor/client.py': { kind: 'commit', commit: 'c0ffee0' },
};
const PATHS = Object.keys(ORIGINS);
const EDITED = PATHS.filter((path) => ORIGINS[path]?.kind === 'file');

/** A workspace of three short files that somebody keeps editing, an included log, and a file at a commit. */
export class Files {
  readonly tools = [
    { name: 'deep_read_file', description: 'Reads.', parameters: {} },
    { name: 'deep_search_files', description: 'Searches.', parameters: {} },
  ];
  private readonly edits = new Map(PATHS.map((path) => [path, 0]));

  constructor(private readonly world: World) {}

  handOver(limit: number): { artifacts: Artifact[]; map: string } {
    const best = this.world.dice.between(0, PATHS.length - 1);
    const ranked = [...PATHS.slice(best), ...PATHS.slice(0, best)];
    return {
      artifacts: ranked.slice(0, limit).map((path) => this.read(path)),
      map: ranked.map((path) => `${path}: lines 1-2`).join('\n'),
    };
  }

  runTool({ input }: ToolCall): ToolResult {
    const {
      symbol,
      query,
      path = symbol ? `${symbol}.py` : '',
    } = input as Partial<Record<string, string>>;
    if (query) return this.search(query);
    return this.edits.has(path)
      ? { text: '', artifacts: [this.read(path)] }
      : { text: PATHS.join('\n'), artifacts: [] };
  }

  check(citations: Citation[]): Citation[] {
    const { dice, weather } = this.world;
    if (dice.chance(weather.file_changes))
      this.edits.set(dice.pick(EDITED), this.world.clock.now);
    return citations.map((citation) => this.recheck(citation));
  }

  private recheck(citation: Citation): Citation {
    if (citation.search) {
      const [record] = this.search(citation.search.query).artifacts;
      const holds = record?.file_digest === citation.digest;
      return { ...citation, status: holds ? 'current' : 'stale' };
    }
    if (citation.kind !== 'file') return citation;
    const { text, digest } = this.read(citation.path);
    return recheckCitation(citation, { lines: linesIn(text), digest });
  }

  /** Every text mentions `retry` in its second line. */
  private read(path: string, start_line = 1): Artifact {
    const edit = this.edits.get(path);
    const lines = [
      `def ${/(\w+)\.\w+$/.exec(path)?.[1]}():`,
      `    return retry + ${edit}`,
    ];
    const digest = `${path}@${edit}`;
    return {
      id: `a-${digest}:${start_line}`,
      ...present(ORIGINS[path], 'an origin'),
      path,
      start_line,
      end_line: lines.length,
      text: textOf(lines.slice(start_line - 1)),
      digest,
      file_digest: digest,
    };
  }

  private search(query: string): ToolResult {
    const hits = PATHS.map((path) => ({
      ...this.read(path, 2),
      in_passing: true,
    })).filter(({ text }) => text.includes(query));
    const lines = [
      `Searched for ${query}`,
      ...hits.map(({ path, text }) => `${path}:2: ${text.trim()}`),
    ];
    const digest = hash('sha1', textOf(lines));
    const record: Artifact = {
      id: `a-${digest}`,
      kind: 'search',
      search: { query, regex: false, path: '.' },
      path: `${SEARCHES_FOLDER}/${digest.slice(0, 8)}`,
      start_line: 1,
      end_line: lines.length,
      text: textOf(lines),
      digest,
      file_digest: digest,
      in_passing: true,
    };
    return {
      text: [
        `${record.path}: ${hits.length} matches.`,
        ...showExcerpts(hits),
      ].join('\n'),
      artifacts: [record, ...hits],
    };
  }
}
