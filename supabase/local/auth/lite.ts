import { randomBytes } from 'node:crypto';
import { App, Connection, SUPABASE_AUTH_HELPERS_SQL } from '@supabase/lite';
import { Kysely, PostgresDialect } from 'kysely';
import type { Pool } from 'pg';
import { query } from '../database/database.ts';

export const MIN_PASSWORD_LENGTH = 8;
export const CODE_LIFETIME_S = 3600;

/** Runs Lite on Samen's own pool: Lite's PGlite driver loses acknowledged writes. */
class PoolConnection extends Connection<Pool> {
  override readonly dialect = 'postgres';
  override readonly driver: Pool;

  constructor(pool: Pool) {
    super({});
    this.driver = pool;
    this.kysely = new Kysely({ dialect: new PostgresDialect({ pool }) });
  }

  override introspect(): never {
    throw new Error("Only Lite's Data API introspects, and Samen does not use it.");
  }

  override async close(): Promise<void> {}
}

interface LiteOptions {
  jwtSecret: string;
  tokenLifetimeS?: number;
  confirmAddresses?: boolean;
}

export function createLite(
  pool: Pool,
  { jwtSecret, tokenLifetimeS = 3600, confirmAddresses = false }: LiteOptions,
): App {
  return new App({
    connection: new PoolConnection(pool),
    auth: {
      enabled: true,
      jwt_secret: jwtSecret,
      jwt_expiry: tokenLifetimeS,
      enable_signup: true,
      minimum_password_length: MIN_PASSWORD_LENGTH,
      // A wrong try does not void a code, so codes are long.
      email: { enable_confirmations: confirmAddresses, otp_length: 10, otp_expiry: CODE_LIFETIME_S },
    },
    options: { server: { admin: false, disableStudio: true, apiKeys: false } },
  });
}

export async function createAuthSchema(pool: Pool): Promise<void> {
  await createLite(pool, { jwtSecret: randomBytes(32).toString('hex') }).ensureSystemSchema();
  await query(pool, SUPABASE_AUTH_HELPERS_SQL);
}
