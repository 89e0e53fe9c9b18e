import { dirname, resolve } from 'node:path';
import { z } from 'zod';
import { readJsonLines } from '../eval-retrieval/json-lines';

const Incident = z.object({
  id: z.string(),
  onset: z.iso.datetime({ offset: true }),
  files: z.array(z.string()).min(1),
  gold_service: z.string(),
  fault_type: z.string().default('unknown'),
});
export type Incident = z.infer<typeof Incident>;

/** Paths in the file are taken from its own folder. */
export async function readIncidents(file: string): Promise<Incident[]> {
  const incidents = await readJsonLines(file, Incident, 'an incident');
  return incidents.map((incident) => ({
    ...incident,
    files: incident.files.map((path) => resolve(dirname(file), path)),
  }));
}
