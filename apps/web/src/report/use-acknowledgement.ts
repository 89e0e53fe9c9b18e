import type { ReportView } from '@inquest/contracts';
import { useMutation, useQueryClient } from '@tanstack/react-query';
import { useEffect } from 'react';
import { useGateway } from '../access/gateway';
import { useIsVisible } from '../browser/visibility';

/** For the component that draws the report: its effects run only once that has succeeded. */
export function useAcknowledgement({ id, delivery }: ReportView): void {
  const { client, can_write } = useGateway();
  const queries = useQueryClient();
  const { mutate } = useMutation({
    mutationFn: () => client.reports.ack(id),
    onSuccess: () => queries.invalidateQueries({ queryKey: ['reports'] }),
  });
  const isDue = useIsVisible() && can_write && delivery !== 'acknowledged';
  useEffect(() => {
    if (isDue) mutate();
  }, [isDue, mutate]);
}
