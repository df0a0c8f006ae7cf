// What Samen keeps for --domain, and when it may next ask for a certificate. It is all on disk, so that
// a server which restarts again and again stays within the authority's limits.
import { createHash, X509Certificate } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createSecureContext } from 'node:tls';
import { z } from 'zod';
import { errorCode, failure } from '../errors.ts';
import { dayOf, lifetimeOf, saveKeyFile } from './certificate.ts';
import type { Domain } from './domain-name.ts';

const MINUTE_MS = 60_000;
const HOUR_MS = 60 * MINUTE_MS;
const DAY_MS = 24 * HOUR_MS;
/** Let's Encrypt allows five failed checks of a name in an hour, and five certificates for it in a week. */
const TRIES_PER_HOUR = 4;
const MIN_AGE_MS = 2 * DAY_MS;
const MAX_PAUSE_MS = 7 * DAY_MS;

const certificateSchema = z.object({ cert: z.string(), key: z.string(), receivedAtMs: z.number() }).refine((kept) => {
  try {
    createSecureContext(kept);
    return new X509Certificate(kept.cert).validTo !== '';
  } catch {
    return false;
  }
});

const recordSchema = z.object({
  accountKey: z.string().optional(),
  // A damaged one is replaced.
  certificate: certificateSchema.optional().catch(undefined),
  /** The latest tries since the last success, oldest first. */
  triedAtMs: z.array(z.number()).default([]),
  notBeforeMs: z.number().default(0),
  /** Why the last try failed. */
  problem: z.string().optional(),
});

export type DomainRecord = z.infer<typeof recordSchema>;

/** One file for each name and authority, so that a certificate from a trial authority is never served for real. */
function fileFor(dataDir: string, { name, authority }: Domain): string {
  return join(
    dataDir,
    `certificate-${createHash('sha256').update(`${name} ${authority}`).digest('hex').slice(0, 12)}.json`,
  );
}

export function readRecord(dataDir: string, domain: Domain): DomainRecord {
  const file = fileFor(dataDir, domain);
  try {
    return recordSchema.parse(JSON.parse(readFileSync(file, 'utf8')));
  } catch (error) {
    const isDamaged = error instanceof SyntaxError || error instanceof z.ZodError;
    if (isDamaged || errorCode(error) === 'ENOENT') return recordSchema.parse({});
    throw failure(`Cannot read ${file}`, error, 'Run Samen as the user who owns it.');
  }
}

export function saveRecord(dataDir: string, domain: Domain, record: DomainRecord): void {
  saveKeyFile(fileFor(dataDir, domain), JSON.stringify(record));
}

function renewalTimeMs({ certificate }: DomainRecord, nowMs: number): number {
  if (!certificate) return 0;
  const { fromMs, untilMs } = lifetimeOf(certificate);
  const lifeMs = untilMs - fromMs;
  // To a clock that runs far ahead, every new certificate looks due.
  const restedMs = certificate.receivedAtMs > nowMs ? 0 : certificate.receivedAtMs + Math.min(MIN_AGE_MS, lifeMs / 2);
  return Math.max(fromMs + (lifeMs * 2) / 3, restedMs);
}

/**
 * A running server rests longer after each failure: 5, 15 and 45 minutes, 2¼ hours, and then 6 hours.
 * A restart usually follows a repair, so it tries at once while the hour's tries last.
 */
export function nextOrderTimeMs(record: DomainRecord, failuresSinceStart: number, nowMs: number): number {
  // Times that a wrong clock left far in the future must not hold up a renewal.
  const tries = record.triedAtMs.filter((atMs) => atMs < nowMs + HOUR_MS);
  const restMs = Math.min(5 * MINUTE_MS * 3 ** (failuresSinceStart - 1), 6 * HOUR_MS);
  return Math.max(
    renewalTimeMs(record, nowMs),
    record.notBeforeMs < nowMs + MAX_PAUSE_MS ? record.notBeforeMs : 0,
    (tries.at(-TRIES_PER_HOUR) ?? -Infinity) + HOUR_MS,
    failuresSinceStart > 0 ? (tries.at(-1) ?? 0) + restMs : 0,
  );
}

export function withTry(record: DomainRecord, nowMs: number): DomainRecord {
  return { ...record, triedAtMs: [...record.triedAtMs, nowMs].slice(-TRIES_PER_HOUR) };
}

export function describeProblem({ certificate, problem }: DomainRecord, { name }: Domain, nowMs = Date.now()): string {
  const why = problem ?? 'The last orders were interrupted.';
  if (!certificate) return `There is no certificate for ${name} yet. ${why}`;
  const { untilMs } = lifetimeOf(certificate);
  const state = untilMs < nowMs ? 'expired on' : 'stays in use, and is valid until';
  return `Renewing the certificate failed. The former one ${state} ${dayOf(untilMs)}. ${why}`;
}
