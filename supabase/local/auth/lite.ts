import { randomBytes } from 'node:crypto';
import { App, Connection, type EmailDriver, SUPABASE_AUTH_HELPERS_SQL } from '@supabase/lite';
import { Kysely, PostgresDialect } from 'kysely';
import type { Pool } from 'pg';
import { z } from 'zod';
import { query } from '../database/database.ts';
import { CODE_DIGITS, CODE_LIFETIME_S, type IssuedCode } from './codes.ts';

const MIN_PASSWORD_LENGTH = 8;

// Importing Lite replaces process.emitWarning with a filter that throws when it is given an Error.
// Node passes its own warnings that way, so one of those would end the server.
const emitText = process.emitWarning.bind(process);
process.emitWarning = (warning: string | Error, ...details: unknown[]): void => {
  Reflect.apply(
    emitText,
    process,
    typeof warning === 'string' ? [warning, ...details] : [warning.message, warning.name],
  );
};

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

// Lite's own mails are in English and hold a link. So their subjects only carry the code to `codeCatcher`.
const TEMPLATES = { confirmation: { subject: 'confirm {{ .Token }}' }, recovery: { subject: 'recover {{ .Token }}' } };
const subjectSchema = z.tuple([z.enum(['confirm', 'recover']), z.string().regex(/^\d+$/)]);

function codeCatcher(onCode: LiteOptions['onCode']): EmailDriver {
  return {
    async send({ to, subject }) {
      const [kind, code] = subjectSchema.parse(subject.split(' '));
      onCode?.({ kind, email: to, code });
    },
  };
}

interface LiteOptions {
  jwtSecret: string;
  tokenLifetimeS?: number;
  confirmAddresses?: boolean;
  onCode?: (issued: IssuedCode) => void;
}

export function createLite(
  pool: Pool,
  { jwtSecret, tokenLifetimeS = 3600, confirmAddresses = false, onCode }: LiteOptions,
): App {
  return new App({
    connection: new PoolConnection(pool),
    auth: {
      enabled: true,
      jwt_secret: jwtSecret,
      jwt_expiry: tokenLifetimeS,
      enable_signup: true,
      minimum_password_length: MIN_PASSWORD_LENGTH,
      email: {
        enable_confirmations: confirmAddresses,
        otp_length: CODE_DIGITS,
        otp_expiry: CODE_LIFETIME_S,
        template: TEMPLATES,
      },
    },
    options: { server: { admin: false, disableStudio: true, apiKeys: false }, drivers: { email: codeCatcher(onCode) } },
  });
}

export async function createAuthSchema(pool: Pool): Promise<void> {
  await createLite(pool, { jwtSecret: randomBytes(32).toString('hex') }).ensureSystemSchema();
  await query(pool, SUPABASE_AUTH_HELPERS_SQL);
}
