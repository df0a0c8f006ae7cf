import type { App } from '@supabase/lite';
import type { Pool } from 'pg';
import { createSmtp } from '../../functions/_shared/smtp.ts';
import { query } from '../database/database.ts';
import { logFailure } from '../errors.ts';
import type { Settings } from '../settings.ts';
import { type CodeKind, codeMail } from './code-mails.ts';
import { createCodeFile } from './code-file.ts';

export interface Mailer {
  forLite: NonNullable<App['_mailer']>;
  /** Starts on what Lite has queued. Call it once Lite has answered. */
  sendQueued: () => void;
  close: () => Promise<void>;
}

async function localeOf(pool: Pool, email: string): Promise<string | undefined> {
  const [account] = await query<{ locale: string | null }>(
    pool,
    `select coalesce(p.locale, u.raw_user_meta_data ->> 'locale') as locale
     from auth.users u left join private.profiles p using (id) where u.email = $1`,
    [email],
  );
  return account?.locale ?? undefined;
}

function unused(): Promise<void> {
  return Promise.reject(new Error('No route of Samen sends this mail.'));
}

/** Delivers typed codes: by mail when SMTP is set up, otherwise to a file for the operator. */
export function createMailer(settings: Settings, pool: Pool, report: (notice: string) => void): Mailer {
  const smtp = createSmtp(settings);
  const codeFile = createCodeFile(settings.dataDir);
  const queued: [kind: CodeKind, email: string, code: string][] = [];
  const underWay = new Set<Promise<void>>();

  async function deliver(kind: CodeKind, email: string, code: string, locale?: string): Promise<void> {
    if (smtp) return smtp({ to: email, ...codeMail(kind, code, locale) });
    codeFile.add(email, code);
    report(`Someone asked for a recovery code. It is in ${codeFile.path}`);
  }

  /** Lite calls this inside a transaction, which holds the embedded database, and on Postgres still hides a new account. */
  async function queue(kind: CodeKind, email: string, code: string): Promise<void> {
    queued.push([kind, email, code]);
  }

  function send(kind: CodeKind, email: string, code: string): void {
    const delivery = localeOf(pool, email)
      .then((locale) => deliver(kind, email, code, locale))
      .catch((error: unknown) => logFailure('A code could not be delivered', error))
      .finally(() => underWay.delete(delivery));
    underWay.add(delivery);
  }

  return {
    forLite: {
      sendConfirmation: (email, _hash, code) => queue('confirm', email, code),
      sendRecovery: (email, _hash, code) => queue('recover', email, code),
      sendMagicLink: unused,
      sendEmailChange: unused,
      sendReauthentication: unused,
    },
    sendQueued() {
      for (const mail of queued.splice(0)) send(...mail);
    },
    async close() {
      await Promise.all(underWay);
      codeFile.clear();
    },
  };
}
