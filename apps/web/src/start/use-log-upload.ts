import { MAX_INCLUDED_BYTES, MIB, type StoredSource } from '@inquest/contracts';
import { useMutation } from '@tanstack/react-query';
import { useGateway } from '../access/gateway';

/** Uploads files as soon as they are given, so that a bad one is refused before the start. */
export function useLogUpload(onUploaded: (log: StoredSource) => void) {
  const { client } = useGateway();
  return useMutation({
    // In turn, so that the last one is pending for as long as any is.
    scope: { id: 'logs' },
    async mutationFn(files: File[]) {
      const faults = [];
      for (const file of files) {
        try {
          await requireReadable(file);
          onUploaded(await client.sources.upload(file.name, file.stream()));
        } catch (error) {
          faults.push(`${file.name} is not added. ${(error as Error).message}`);
        }
      }
      if (faults.length > 0) throw new Error(faults.join(' '));
    },
  });
}

async function requireReadable(file: File): Promise<void> {
  if (file.size > MAX_INCLUDED_BYTES)
    throw new Error(`A run takes at most ${MAX_INCLUDED_BYTES / MIB} MiB.`);
  await file
    .slice(0, 1)
    .arrayBuffer()
    .catch(() => {
      throw new Error('It cannot be read. Drop files, not folders.');
    });
}
