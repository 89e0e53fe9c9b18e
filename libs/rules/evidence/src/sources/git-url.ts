import type { CommittedLines, WorkspaceLocation } from '@inquest/contracts';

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

/** What GitHub and GitLab put between a project and its pages. Other hosts' pages are not known. */
function pagesOf(git_url: string) {
  const project = git_url.replace(/\.git$/, '');
  switch (new URL(git_url).hostname.split('.')[0]) {
    case 'github':
      return { root: project, to_line: '-L' };
    case 'gitlab':
      return { root: `${project}/-`, to_line: '-' };
    default:
      return undefined;
  }
}

export function commitUrl(git_url: string, commit: string): string | undefined {
  const pages = pagesOf(git_url);
  return pages && `${pages.root}/commit/${commit}`;
}

export function linesUrl(
  git_url: string,
  { path, commit, start_line, end_line }: CommittedLines,
): string | undefined {
  const pages = pagesOf(git_url);
  if (!pages) return undefined;
  const file = path.split('/').map(encodeURIComponent).join('/');
  const end = end_line > start_line ? `${pages.to_line}${end_line}` : '';
  // Without `plain`, a file such as a README is rendered, and has no lines to point at.
  return `${pages.root}/blob/${commit}/${file}?plain=1#L${start_line}${end}`;
}

/** The folder or the repository, for people. */
export const workspaceName = ({ path, git_url }: WorkspaceLocation): string =>
  git_url ?? path ?? '';
