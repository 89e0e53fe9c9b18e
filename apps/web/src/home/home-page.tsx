import { useGateway } from '../access/gateway';
import { Activity } from './activity';
import { StartForm } from './start-form';

export function HomePage() {
  const { can_write } = useGateway();
  return (
    <div className="home">
      <title>inquest</title>
      {can_write && <StartForm />}
      <Activity />
    </div>
  );
}
