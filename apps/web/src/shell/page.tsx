import type { WebRoute } from '@inquest/contracts';
import { useRoute } from '../browser/route';
import { Empty } from '../design/notice';
import { HomePage } from '../home/home-page';
import { InvestigationPage } from '../investigation/investigation-page';
import { RunPage } from '../run/run-page';
import { SessionPage } from '../session/session-page';
import { SettingsPage } from '../settings/settings-page';
import { CrashGuard } from './crash-guard';

/** As after a real page load, the keyboard and the view start at the top. */
function arrive(main: HTMLElement | null) {
  main?.focus();
  scrollTo(0, 0);
}

export function Page() {
  const route = useRoute();
  return (
    <main
      key={JSON.stringify(route)}
      ref={arrive}
      tabIndex={-1}
      className="page"
    >
      <CrashGuard>{content(route)}</CrashGuard>
    </main>
  );
}

function content(route?: WebRoute) {
  switch (route?.page) {
    case 'home':
      return <HomePage />;
    case 'runs':
      return <RunPage id={route.id} />;
    case 'investigations':
      return <InvestigationPage id={route.id} />;
    case 'sessions':
      return <SessionPage id={route.id} />;
    case 'workspaces':
      return <SettingsPage id={route.id} />;
    case undefined:
      return (
        <Empty title="There is no such page">
          Check the link, or go to <a href="#/">the list</a>.
        </Empty>
      );
  }
}
