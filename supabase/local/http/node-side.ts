import type { HttpBindings } from '@hono/node-server';
import type { Context } from 'hono';

/** Node's own request and response. The busiest route uses them, to spare the cost of web streams. */
export function nodeSideOf(context: Context): HttpBindings {
  return context.env as HttpBindings;
}
