import { once } from 'node:events';
import { buffer } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { domainToASCII } from 'node:url';
import PostalMime from 'postal-mime';
import { SMTPServer } from 'smtp-server';

const inAscii = (address: string) => address.replace(/(?<=@).*/, (domain) => domainToASCII(domain));

/** A real SMTP server on loopback that keeps what it receives. */
export async function startMailbox() {
  const mails: { to: string[]; subject: string; text: string; html?: string }[] = [];
  const refusals = new Map<string, number>();
  const smtp = new SMTPServer({
    disabledCommands: ['STARTTLS', 'AUTH'],
    disableReverseLookup: true,
    onRcptTo({ address }, _session, done) {
      const responseCode = refusals.get(address);
      refusals.delete(address);
      done(responseCode && Object.assign(new Error('Refused'), { responseCode }));
    },
    onData(stream, session, done) {
      void buffer(stream).then(async (raw) => {
        const { subject = '', text = '', html } = await PostalMime.parse(raw);
        mails.push({ to: session.envelope.rcptTo.map(({ address }) => address), subject, text, html });
        done();
      });
    },
  });
  await once(smtp.listen(0, '127.0.0.1'), 'listening');

  return {
    url: `smtp://127.0.0.1:${smtp.server.address().port}`,
    mails,
    /** Answers the next mail to an address with this SMTP code. */
    refuse: (address: string, code: number) => void refusals.set(address, code),
    /** Waits for the next mail to an address, and takes it out. */
    async take(address: string) {
      for (let waitedMs = 0; waitedMs < 30_000; waitedMs += 20) {
        const index = mails.findIndex(({ to }) => to.map(inAscii).includes(inAscii(address)));
        if (index >= 0) {
          const mail = mails.splice(index, 1)[0]!;
          return { ...mail, code: /\d{10}/.exec(mail.text)?.[0] ?? '' };
        }
        await sleep(20);
      }
      throw new Error(`No mail came for ${address}.`);
    },
    close: () => new Promise((resolve) => smtp.close(resolve)),
  };
}
