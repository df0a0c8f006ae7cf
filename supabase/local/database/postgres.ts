import pg from 'pg';
import { errorCode, logFailure, StartupError } from '../errors.ts';
import { type Database, type Listener, query, subscribe } from './database.ts';

const RECONNECT_DELAY_MS = 1000;

export async function openPostgres(connectionString: string): Promise<Database> {
  const config = { connectionString, keepAlive: true };
  const pool = new pg.Pool({ ...config, max: 10, idleTimeoutMillis: 0, connectionTimeoutMillis: 10_000 });
  // Without listeners, a restart of Postgres would end this process.
  pool.on('error', () => {}).on('connect', (client) => client.on('error', () => {}));
  try {
    await query(pool, 'select');
  } catch (error) {
    await pool.end();
    const reason = (error instanceof Error && error.message) || errorCode(error);
    throw new StartupError(`Cannot use the Postgres server in DATABASE_URL: ${reason}.`);
  }

  let closed = false;
  let listening: pg.Client | undefined;
  let retry: NodeJS.Timeout | undefined;

  async function listen(channels: string[], listener: Listener): Promise<void> {
    const client = new pg.Client(config);
    listening = client;
    client.on('error', (error) => logFailure('Lost the connection to Postgres', error));
    client.once('end', () => {
      if (closed) return;
      retry = setTimeout(() => {
        // A failed attempt ends its client, which leads back here.
        listen(channels, listener).then(
          () => listener.onGap(),
          () => {},
        );
      }, RECONNECT_DELAY_MS);
    });
    await client.connect();
    await subscribe(client, channels, listener);
  }

  async function close(): Promise<void> {
    closed = true;
    clearTimeout(retry);
    await Promise.all([listening?.end(), pool.end()]);
  }

  return { pool, embedded: false, listen, close };
}
