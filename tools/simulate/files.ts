import type {
  Artifact,
  Citation,
  ToolCall,
  ToolResult,
} from '@inquest/contracts';
import { linesIn, recheckCitation } from '@inquest/rules/evidence';
import type { World } from './world';

const PATHS = ['checkout.py', 'payment.py', 'retry.py'];

/** A workspace of three short files, which somebody keeps editing. */
export class Files {
  readonly tools = [
    { name: 'deep_read_file', description: 'Reads.', parameters: {} },
  ];
  private readonly edits = new Map(PATHS.map((path) => [path, 0]));

  constructor(private readonly world: World) {}

  handOver(limit: number): { artifacts: Artifact[]; map: string } {
    return {
      artifacts: PATHS.slice(0, limit).map((path) => this.read(path)),
      map: PATHS.map((path) => `${path}: lines 1-2`).join('\n'),
    };
  }

  runTool({ input }: ToolCall): ToolResult {
    const { path = '' } = input as { path?: string };
    return this.edits.has(path)
      ? { text: '', artifacts: [this.read(path)] }
      : { text: PATHS.join('\n'), artifacts: [] };
  }

  check(citations: Citation[]): Citation[] {
    const { dice, weather } = this.world;
    if (dice.chance(weather.file_changes))
      this.edits.set(dice.pick(PATHS), this.world.clock.now);
    return citations.map((citation) => {
      const { text, digest } = this.read(citation.path);
      return recheckCitation(citation, { lines: linesIn(text), digest });
    });
  }

  private read(path: string): Artifact {
    const digest = `${path}@${this.edits.get(path)}`;
    const text = `def ${path.slice(0, -3)}():\n    return ${this.edits.get(path)}\n`;
    return {
      id: `a-${digest}`,
      kind: 'file',
      path,
      start_line: 1,
      end_line: 2,
      text,
      digest,
      file_digest: digest,
    };
  }
}
