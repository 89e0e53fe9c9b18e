import type { Refusal } from '@inquest/contracts';

const SECRET_PATH = new RegExp(
  [
    /(?:^|\/)\.env(?:rc|[._-][^/]*)?$|\.env$/,
    /(?:^|\/)(?:\.ssh|\.aws|\.gnupg|\.azure)(?:\/|$)/,
    /(?:^|\/)(?:\.kube\/config|\.docker\/config\.json|\.cargo\/credentials[^/]*)$/,
    /(?:^|\/)(?:[._]netrc|\.npmrc|\.pypirc|\.pgpass|\.htpasswd|\.git-credentials|\.vault-token|kubeconfig)$/,
    /(?:^|\/)id_(?:rsa|dsa|ecdsa|ed25519)(?:_[\w-]+)?$/,
    /(?:^|\/)\.?(?:credentials|secrets?)\.(?:json|ya?ml|toml|ini)$/,
    /(?:^|\/)(?:client_secret|service[_-]account)[^/]*\.json$/,
    /\.(?:pem|key|p8|p12|pfx|ppk|jks|keystore|kdbx|tfvars|tfstate(?:\.backup)?)$/,
  ]
    .map((pattern) => pattern.source)
    .join('|'),
  'i',
);

const TEMPLATE = /(?:^|\/)\.env[^/]*[._-](?:example|sample|template|dist)$/i;

/** Whether a relative path, with forward slashes, is a well-known home of credentials. */
export const isSecretPath = (path: string): boolean =>
  SECRET_PATH.test(path) && !TEMPLATE.test(path);

/** Masking goes by appearance, so such a file is not taken even when someone asks. */
export const secretFileRefusal = (path: string): Refusal | undefined =>
  isSecretPath(path)
    ? {
        code: 'secret_file',
        message: `${path} may hold credentials, so it cannot be included. Copy the lines that matter to another file.`,
      }
    : undefined;
