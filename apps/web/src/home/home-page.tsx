import { useGateway } from '../access/gateway';
import { Activity } from './activity';
import { Ask } from './ask';

export function HomePage() {
  const { can_write } = useGateway();
  return (
    <div className="home">
      {can_write && <Ask />}
      <Activity />
    </div>
  );
}
