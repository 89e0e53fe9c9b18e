import { createRoot } from 'react-dom/client';
import { hasSignInLink, followSignInLink } from './access/sign-in-link';
import { App } from './shell/app';

// A link that is pasted into an open tab changes only the fragment.
addEventListener('hashchange', () => hasSignInLink() && location.reload());

const link_fault = await followSignInLink();
const container = document.getElementById('app');
if (container) createRoot(container).render(<App link_fault={link_fault} />);
