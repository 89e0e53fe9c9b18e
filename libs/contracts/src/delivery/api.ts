import { z } from 'zod';
import { Timestamp } from '../api/pages';

export const DeliveryView = z
  .object({
    type: z.string().meta({ example: 'webhook' }),
    target: z.string().meta({
      description: 'As much of the destination as cannot be a secret.',
      example: 'https://hooks.example.com',
    }),
    notice: z
      .enum(['pause', 'report'])
      .nullable()
      .meta({ description: 'What is being sent, or was sent last.' }),
    status: z
      .enum(['waiting', 'sending', 'delivered', 'skipped', 'failed'])
      .meta({ description: '`skipped`: the pause was answered first.' }),
    parts_sent: z.int(),
    failures: z.int().meta({ description: 'Of the current part.' }),
    error: z.string().nullable(),
    next_try_at: Timestamp.nullable(),
  })
  .meta({ id: 'Delivery' });
export type DeliveryView = z.infer<typeof DeliveryView>;
