import { z } from 'zod';
import type { ServiceName } from './services';

export interface Typed {
  type: string;
}

/** Rewrites an event's fields from one schema version to the next. */
export type Upcast = (
  fields: Record<string, unknown>,
) => Record<string, unknown>;

/** What is stored in one kind of stream, and what may be asked of it. */
export interface StreamType<
  Command extends Typed = Typed,
  Event extends Typed = Typed,
> {
  kind: string;
  /** The only service that appends to it. */
  owner: ServiceName;
  command: z.ZodType<Command>;
  event: z.ZodType<Event>;
  /** What the stream's text belongs to, and is deleted with: mostly a run or an investigation. */
  scopeOf(id: string): string;
  /** Pruning may empty it, and its id may then begin again. */
  erasable?: boolean;
  /** By event type, oldest first. An event's schema version is one more than their count. */
  upcasts?: Record<string, Upcast[]>;
}

/** What belongs to a run or an investigation has its id, and perhaps a dot and a name after it. */
export const scopeBeforeDot = (id: string): string => id.replace(/\..*/, '');

/** A command on its way to a stream. It is stored with the events that caused it. */
export interface Message {
  to: StreamType;
  id: string;
  command: Typed;
  /** Makes the message a timer. */
  delay_ms?: number;
}

export function message<Command extends Typed>(
  to: StreamType<Command>,
  id: string,
  command: NoInfer<Command>,
  delay_ms?: number,
): Message {
  return { to, id, command, delay_ms };
}

/** One member of a union of events or commands. */
export function variant<const Type extends string, Shape extends z.ZodRawShape>(
  type: Type,
  shape: Shape,
) {
  return z.object({ type: z.literal(type), ...shape });
}

export type Variant<Union extends Typed, Type extends Union['type']> = Extract<
  Union,
  { type: Type }
>;

/** An event with the time of its append, in milliseconds since the epoch. */
export type Dated<Event> = Event & { at: number };
