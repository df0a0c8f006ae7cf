import { createTransport } from 'nodemailer';

export type SendMail = (mail: { to: string; subject: string; text: string }) => Promise<void>;

const TIMEOUT_MS = 15_000;

/** Whether a failure is the mail server's final no to the recipient's address. */
export function isRecipientRefused(error: Error): boolean {
  return (
    'command' in error && error.command === 'RCPT TO' && 'responseCode' in error && Number(error.responseCode) >= 500
  );
}

/** Null when mail is not set up. Mail is plain text, so a name in it can never be markup. */
export function createSmtp({ smtpUrl, mailFrom }: { smtpUrl?: string; mailFrom?: string }): SendMail | null {
  if (!smtpUrl) return null;
  const url = new URL(smtpUrl);
  for (const timeout of ['connectionTimeout', 'greetingTimeout', 'socketTimeout']) {
    url.searchParams.set(timeout, String(TIMEOUT_MS));
  }
  const account = decodeURIComponent(url.username);
  const from = mailFrom ?? { name: 'Samen', address: account.includes('@') ? account : `samen@${url.hostname}` };
  const transport = createTransport(url.href);
  return async ({ to, subject, text }) => {
    // As an object, so that a comma in an address cannot add a recipient.
    await transport.sendMail({ from, to: { name: '', address: to }, subject, text });
  };
}
