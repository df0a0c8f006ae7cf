// --domain: gets a certificate, renews it while the server runs, and answers plain HTTP.
import { once } from 'node:events';
import type { RequestListener } from 'node:http';
import type { Server } from 'node:https';
import { failure } from '../errors.ts';
import { repeat } from '../repeat.ts';
import type { Settings } from '../settings.ts';
import { describeValidity, lifetimeOf } from './certificate.ts';
import type { Domain } from './domain-name.ts';
import { describeProblem, nextOrderTimeMs, readRecord, saveRecord, withTry } from './domain-record.ts';

const CHECK_REST_MS = 5000;
const CHALLENGE_PATH = '/.well-known/acme-challenge/';

export interface DomainKeeper {
  answerPlainHttp: RequestListener;
  /** Settles once a certificate that has not expired is being served. */
  certified: Promise<void>;
  start: () => void;
  stop: () => Promise<void>;
}

export function keepDomain(
  server: Server,
  { dataDir, publicUrl }: Settings,
  domain: Domain,
  report: (progress: string) => void,
): DomainKeeper {
  const answers = new Map<string, string>();
  const stopping = new AbortController();
  const stopped = once(stopping.signal, 'abort');
  let record = readRecord(dataDir, domain);
  let failures = 0;
  let stopRepeating: (() => Promise<void>) | undefined;
  let markCertified = (): void => {};
  const certified = new Promise<void>((resolve) => (markCertified = resolve));

  function serveCertificate(): void {
    if (!record.certificate) return;
    server.setSecureContext(record.certificate);
    report(`Certificate for ${domain.name} ${describeValidity(record.certificate)}.`);
    if (lifetimeOf(record.certificate).untilMs > Date.now()) markCertified();
  }

  function reportProblem(): void {
    const minutes = Math.ceil((nextOrderTimeMs(record, failures, Date.now()) - Date.now()) / 60_000);
    const wait = minutes > 120 ? `${Math.round(minutes / 60)} hours` : `${minutes} min`;
    report(`${describeProblem(record, domain)}\nSamen tries again in ${wait}.`);
  }

  async function order(): Promise<void> {
    const { newKey, orderCertificate, OrderFailed } = await import('./order.ts');
    const accountKey = record.accountKey ?? (await newKey());
    record = withTry({ ...record, accountKey }, Date.now());
    try {
      // Saved first, so that a try counts even if Samen dies in it, and nothing is ordered that could not be kept.
      saveRecord(dataDir, domain, record);
      const certificate = await orderCertificate({ domain, accountKey, answers, signal: stopping.signal, report });
      record = { accountKey, certificate: { ...certificate, receivedAtMs: Date.now() }, triedAtMs: [], notBeforeMs: 0 };
      failures = 0;
    } catch (error) {
      if (stopping.signal.aborted) return;
      failures += 1;
      const notBeforeMs = error instanceof OrderFailed ? error.notBeforeMs : 0;
      record = { ...record, problem: failure('The order failed', error).message, notBeforeMs };
    }
    try {
      saveRecord(dataDir, domain, record);
    } finally {
      if (record.problem) reportProblem();
      else serveCertificate();
    }
  }

  const isDue = (): boolean => nextOrderTimeMs(record, failures, Date.now()) <= Date.now();

  serveCertificate();
  return {
    certified,
    answerPlainHttp({ method, url = '/' }, response) {
      const reply = (status: number, text: string, headers = {}): void =>
        void response.writeHead(status, { 'content-type': 'text/plain; charset=utf-8', ...headers }).end(text);
      if (url.startsWith(CHALLENGE_PATH)) {
        const answer = answers.get(url.slice(CHALLENGE_PATH.length));
        return reply(answer ? 200 : 404, answer ?? 'Not found.\n');
      }
      if (!record.certificate) return reply(503, 'Samen has no certificate yet. Its log says why.\n');
      // A redirected app would seem to work, while it sent every position in the clear first.
      if (method !== 'GET' && method !== 'HEAD') return reply(403, `Use ${publicUrl}\n`);
      reply(308, '', { location: `${publicUrl}${url.startsWith('/') ? url : '/'}` });
    },
    start() {
      if (record.triedAtMs.length > 0 && !isDue()) reportProblem();
      // A stop does not wait for an order, which may be resting between two polls.
      const orderIfDue = async (): Promise<void> => {
        if (isDue()) await Promise.race([order(), stopped]);
      };
      stopRepeating = repeat('Keeping the certificate', CHECK_REST_MS, orderIfDue, 0);
    },
    async stop() {
      stopping.abort();
      await stopRepeating?.();
    },
  };
}
