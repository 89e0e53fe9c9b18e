import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { makeFolder } from './scratch/scratch';

export interface Certificate {
  cert: string;
  key: string;
  cert_file: string;
  key_file: string;
}

/** Signed by itself, so it is also its own private authority. It holds for loopback and these hosts. */
export async function makeCertificate(
  ...hosts: string[]
): Promise<Certificate> {
  const { generate } = (await import('selfsigned')).default;
  const names = ['localhost', ...hosts].map((value) => ({
    type: 2 as const,
    value,
  }));
  const { cert, private: key } = await generate(
    [{ name: 'commonName', value: 'inquest test' }],
    {
      keyType: 'ec',
      algorithm: 'sha256',
      extensions: [
        { name: 'basicConstraints', cA: true },
        {
          name: 'subjectAltName',
          altNames: [...names, { type: 7, ip: '127.0.0.1' }],
        },
      ],
    },
  );
  const folder = makeFolder('certificate');
  const [cert_file, key_file] = [
    join(folder, 'cert.pem'),
    join(folder, 'key.pem'),
  ];
  writeFileSync(cert_file, cert);
  writeFileSync(key_file, key, { mode: 0o600 });
  return { cert, key, cert_file, key_file };
}
