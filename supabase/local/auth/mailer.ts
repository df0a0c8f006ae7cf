import pRetry from 'p-retry';
import type { Pool } from 'pg';
import { createSmtp, isRecipientRefused } from '../../functions/_shared/smtp.ts';
import { query } from '../database/database.ts';
import { logFailure } from '../errors.ts';
import type { Settings } from '../settings.ts';
import { createCodeFile } from './code-file.ts';
import { codeMail } from './code-mails.ts';
import type { IssuedCode } from './codes.ts';

/** About half an hour in all, which leaves as long again to type the code. */
const RETRIES = { retries: 12, minTimeout: 2000, maxTimeout: 300_000 };

export interface Mailer {
  /** Keeps trying in the background. Resolves after the first try, to whether the mail server refused the address. */
  send(issued: IssuedCode): Promise<{ isAddressRefused: boolean }>;
  /** Takes the codes that were used, and those of deleted accounts, out of the operator's file. */
  dropDeadCodes(): Promise<void>;
  close: () => Promise<void>;
}

/** Undefined once the code is of no use: it was typed in, or its account is gone. */
async function findRecipient(
  pool: Pool,
  { kind, email }: Omit<IssuedCode, 'code'>,
): Promise<{ locale: string | null } | undefined> {
  const [account] = await query<{ locale: string | null }>(
    pool,
    `select coalesce(p.locale, u.raw_user_meta_data ->> 'locale') as locale
     from auth.users u left join private.profiles p using (id)
     where u.email = $1 and case $2 when 'confirm' then u.confirmation_token else u.recovery_token end <> ''
       or $2 = 'confirm' and u.email_change = $1
     order by u.email_change_sent_at desc nulls last limit 1`,
    [email, kind],
  );
  return account;
}

/** Delivers typed codes: by mail when SMTP is set up, otherwise to a file for the operator. */
export function createMailer(
  settings: Settings,
  pool: Pool,
  report: (notice: string) => void,
  givingUp: AbortSignal,
): Mailer {
  const smtp = createSmtp(settings, givingUp);
  const codeFile = createCodeFile(settings.dataDir);
  const underWay = new Set<IssuedCode & { retries: AbortController; ended: Promise<void> }>();

  async function deliver({ kind, email, code }: IssuedCode): Promise<void> {
    const recipient = await findRecipient(pool, { kind, email });
    if (!recipient) return;
    if (smtp) return smtp({ to: email, ...codeMail(kind, code, recipient.locale ?? undefined) });
    codeFile.add(email, code);
    report(`Someone asked for a recovery code. It is in ${codeFile.path}`);
  }

  return {
    send(issued) {
      // A new code voids the one before it.
      for (const { kind, email, retries } of underWay) {
        if (kind === issued.kind && email === issued.email) retries.abort();
      }
      return new Promise((resolve) => {
        const retries = new AbortController();
        const ended = pRetry(() => deliver(issued), {
          ...RETRIES,
          signal: retries.signal,
          onFailedAttempt({ error }) {
            logFailure('A code could not be delivered', error);
            resolve({ isAddressRefused: isRecipientRefused(error) });
          },
        })
          // Each failure was logged above.
          .catch(() => {})
          .then(() => {
            underWay.delete(delivery);
            resolve({ isAddressRefused: false });
          });
        const delivery = { ...issued, retries, ended };
        underWay.add(delivery);
      });
    },
    async dropDeadCodes() {
      for (const email of codeFile.addresses()) {
        if (!(await findRecipient(pool, { kind: 'recover', email }))) codeFile.remove(email);
      }
    },
    async close() {
      for (const { retries } of underWay) retries.abort();
      await Promise.all([...underWay].map(({ ended }) => ended));
      for (const email of codeFile.addresses()) codeFile.remove(email);
    },
  };
}
