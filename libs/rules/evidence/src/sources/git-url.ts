import type {
  Citation,
  WorkspaceLocation,
  WorkspaceRef,
} from '@inquest/contracts';

const SCP_STYLE = /^(?:[^@/]+@)?([^:/]{2,}):(?!\/\/|:)\/?(.+)$/;
const PUBLIC_HOSTS = ['github.com', 'gitlab.com'];

/**
 * The one address by which a repository is fetched, or none if this is no address. An SSH address
 * stands for the same host over HTTPS, and whatever credentials were written in it are dropped.
 */
export function canonicalGitUrl(written: string): string | undefined {
  const spelled = written.trim().replace(SCP_STYLE, 'ssh://$1/$2');
  const full = /^[\w-]+(?:\.[\w-]+)+\//.test(spelled)
    ? `https://${spelled}`
    : spelled;
  if (!URL.canParse(full)) return undefined;
  const { protocol, hostname, origin, pathname } = new URL(full);
  if (!/^(?:https?|ssh):$/.test(protocol)) return undefined;
  const host = hostname.toLowerCase();
  const path = pathname.replace(/\/+$/, '');
  if (path === '' || host === '') return undefined;
  if (PUBLIC_HOSTS.includes(host))
    return `https://${host}${path.replace(/\.git$/, '')}.git`;
  return `${protocol === 'ssh:' ? `https://${host}` : origin}${path}`;
}

/** A citation of a repository's file carries the commit, and a link if the host's pages are known. */
export function withCommit(
  citation: Citation,
  { git_url, commit }: WorkspaceRef,
): Citation {
  if (!git_url || !commit || citation.kind !== 'file') return citation;
  return {
    ...citation,
    kind: 'commit',
    commit,
    url: linkTo(citation, git_url, commit),
  };
}

function linkTo(
  { path, start_line, end_line }: Citation,
  git_url: string,
  commit: string,
): string | undefined {
  const project = git_url.replace(/\.git$/, '');
  // Without `plain`, a file such as a README is rendered, and has no lines to point at.
  const file = `${commit}/${path.split('/').map(encodeURIComponent).join('/')}?plain=1#L${start_line}`;
  const isRange = end_line > start_line;
  switch (new URL(git_url).hostname.split('.')[0]) {
    case 'github':
      return `${project}/blob/${file}${isRange ? `-L${end_line}` : ''}`;
    case 'gitlab':
      return `${project}/-/blob/${file}${isRange ? `-${end_line}` : ''}`;
    default:
      return undefined;
  }
}

/** The folder or the repository, for people. */
export const workspaceName = ({ path, git_url }: WorkspaceLocation): string =>
  git_url ?? path ?? '';
