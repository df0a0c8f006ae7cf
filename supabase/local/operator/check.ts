// `samen check`. It contacts the server's own address, its database and its mail server, and nothing else.
import { X509Certificate } from 'node:crypto';
import { accessSync, constants, existsSync, statfsSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Pool } from 'pg';
import { z } from 'zod';
import { verifySmtp } from '../../functions/_shared/smtp.ts';
import { isUsableContact } from '../../functions/notify/vapid.ts';
import { automaticBackups } from '../backup/automatic.ts';
import { requireAccess } from '../database/data-folder.ts';
import { query } from '../database/database.ts';
import { errorCode, failure } from '../errors.ts';
import { dayOf } from '../https/certificate.ts';
import { describeProblem, readRecord } from '../https/domain-record.ts';
import { readCertificate } from '../https/given-certificate.ts';
import type { Settings } from '../settings.ts';
import { type Visit, visit } from './visit.ts';

const HOUR_MS = 3_600_000;
const MAX_CLOCK_GAP_MS = 30_000;
/** The embedded database's write-ahead log alone may take 64 MB more at any time. */
const MIN_FREE_MB = 200;

/** A `note` is a choice or a limit that the operator should know of. A `fix` is something that does not work. */
export const findingSchema = z.object({ topic: z.string(), state: z.enum(['ok', 'note', 'fix']), text: z.string() });

export type Finding = z.infer<typeof findingSchema>;
type Verdict = Omit<Finding, 'topic'>;

const ok = (text: string): Verdict => ({ state: 'ok', text });
const note = (text: string): Verdict => ({ state: 'note', text });
const fix = (text: string): Verdict => ({ state: 'fix', text });

function isThisComputer(origin: string): boolean {
  return /^(localhost|127\.[\d.]+|\[::1\])$/.test(new URL(origin).hostname);
}

/** Where a server with these settings answers on this computer. */
function ownOrigin({ host, port, lan, tls }: Settings): string {
  const name = host === '0.0.0.0' || host === '::' ? 'localhost' : host;
  return `${lan || tls ? 'https' : 'http'}://${name.includes(':') ? `[${name}]` : name}:${port}`;
}

export function judgeAddress(settings: Settings, origin: string, { failure: code, status, isSamen }: Visit): Verdict {
  if (code === 'ENOTFOUND' || code === 'EAI_AGAIN') {
    return fix(`The name in ${origin} was not found. Point it at this machine, with an A or AAAA record in its DNS.`);
  }
  if (code === 'ECONNREFUSED') return fix(`Nothing listens at ${origin}. Start Samen, and its proxy if it has one.`);
  if (code === 'EPROTO' || code?.startsWith('ERR_SSL')) {
    const advice = settings.domain ? 'See the next line.' : 'Give that port a certificate: see docs/https.md.';
    return fix(`${origin} does not speak HTTPS. ${advice}`);
  }
  if (code) {
    return fix(
      `${origin} gave no answer (${code}). Check the firewall and the router's port forwarding. ` +
        'Some routers hide their public address from the inside, so also try a phone on mobile data.',
    );
  }
  if (!isSamen) {
    return fix(`${origin} answers with status ${status}, and not as a working Samen. Check the name and the proxy.`);
  }
  if (settings.publicUrl) return ok(`Samen answers at ${origin}, as seen from this machine.`);
  if (settings.lan) return ok(`Samen answers at ${origin}, and serves the local network.`);
  return note(`Samen answers at ${origin}, and has no --public-url. To reach phones, see docs/https.md.`);
}

export function judgeCertificate(settings: Settings, origin: string, seen: Visit, nowMs = Date.now()): Verdict {
  if (origin.startsWith('http:')) {
    return isThisComputer(origin)
      ? note('There is none. This computer needs none, but phones do.')
      : fix('There is none, and phones give their location only over HTTPS. See docs/https.md.');
  }
  const certificate = seen.certificate ?? (settings.tls && new X509Certificate(readCertificate(settings.tls).cert));
  if (!certificate) return note('Not checked, because the address gave no answer.');
  const [fromMs, untilMs] = [Date.parse(certificate.validFrom), Date.parse(certificate.validTo)];
  const until = dayOf(untilMs);
  if (untilMs < nowMs) return fix(`It expired on ${until}. Renew it.`);
  if (fromMs > nowMs) return fix("It is not valid yet. Check this machine's clock.");
  if (settings.lan && !settings.trustProxy) {
    return note('Samen made its own. Phones warn of it, and get no notifications. See docs/https.md.');
  }
  if (seen.distrust === 'ERR_TLS_CERT_ALTNAME_INVALID') {
    return fix(`It is not for ${new URL(origin).hostname}. Get one for that name, or correct --public-url.`);
  }
  if (seen.distrust) {
    return fix(`Phones will not trust it (${seen.distrust}). Use one from a public authority, with its whole chain.`);
  }
  // Some certificates last only days, and are renewed well before their last tenth.
  if (untilMs - nowMs < Math.min(14 * 24 * HOUR_MS, (untilMs - fromMs) / 10)) {
    return fix(`It expires on ${until}. Find out why it has not been renewed.`);
  }
  return seen.certificate ? ok(`Trusted, and valid until ${until}.`) : note(`Its file is valid until ${until}.`);
}

/** With --domain, a failed order is a fault while the former certificate still looks well. */
function judgeOrders({ domain, dataDir }: Settings): Verdict | undefined {
  if (!domain) return undefined;
  const record = readRecord(dataDir, domain);
  if (record.problem) return fix(describeProblem(record, domain));
  return record.certificate ? undefined : fix('There is none yet. Samen orders one when it starts.');
}

async function checkMail({ smtpUrl }: Settings): Promise<Verdict> {
  if (!smtpUrl) return note('Not set up, so a forgotten password needs you. SMTP_URL switches it on.');
  const { host } = new URL(smtpUrl);
  try {
    await verifySmtp(smtpUrl);
    return ok(`${host} lets Samen in. No mail was sent.`);
  } catch (error) {
    const code = errorCode(error);
    return code === 'EAUTH'
      ? fix(`${host} refuses the user or password. Correct SMTP_URL, where an @ in either is written %40.`)
      : fix(`Cannot talk to ${host} (${code}). Check SMTP_URL: smtps:// goes with port 465, and smtp:// with 587.`);
  }
}

function checkPushContact({ pushContact, publicUrl }: Settings): Verdict {
  if (isUsableContact(pushContact)) return ok(`Push services can reach you at ${pushContact}.`);
  const advice = 'Set PUSH_CONTACT to mailto: and your mail address.';
  return pushContact && pushContact !== publicUrl
    ? fix(`${pushContact} is not a public address, so Samen does not use it. ${advice}`)
    : note(`Push services are given a placeholder, and cannot tell you of a problem. ${advice}`);
}

async function checkClock(settings: Settings, pool: Pool | undefined, seen: Promise<Visit>): Promise<Verdict> {
  const advice = 'Switch on network time: timedatectl set-ntp true.';
  const { date } = await seen;
  const gapsMs = new Map<string, number>();
  if (date) gapsMs.set('whatever answers at the address', Date.parse(date) - Date.now());
  if (pool) {
    const [database] = await query<{ now: Date; logged_at: Date | null }>(
      pool,
      'select clock_timestamp() as now, (select at from private.events order by id desc limit 1) as logged_at',
    );
    if (settings.databaseUrl) gapsMs.set('the Postgres server', Number(database?.now) - Date.now());
    if (Number(database?.logged_at) - Number(database?.now) > MAX_CLOCK_GAP_MS) {
      return fix(`The newest log line lies in the future, so the clock is behind, or was ahead. ${advice}`);
    }
  }
  for (const [other, gapMs] of gapsMs) {
    if (Math.abs(gapMs) > MAX_CLOCK_GAP_MS) {
      return fix(`It differs by ${Math.round(Math.abs(gapMs) / 1000)} s from that of ${other}. ${advice}`);
    }
  }
  const now = new Date().toISOString().slice(0, 16).replace('T', ' ');
  return note(`It says ${now} UTC. Nothing here disagrees, but Samen asks no time server: compare it with a phone.`);
}

function freeMb(path: string): number {
  if (!existsSync(path) && dirname(path) !== path) return freeMb(dirname(path));
  const { bavail, bsize } = statfsSync(path);
  return Math.floor((bavail * bsize) / 1e6);
}

function checkDisk({ dataDir, databaseUrl, backupsDir }: Settings): Verdict {
  if (!databaseUrl) requireAccess(dataDir);
  const folders = [...(databaseUrl ? [] : [dataDir]), ...(backupsDir ? [backupsDir] : [])];
  const room = folders.map((folder) => `${freeMb(folder)} MB is free for ${folder}.`);
  if (folders.some((folder) => freeMb(folder) < MIN_FREE_MB)) {
    return fix([...room, 'Make room: on a full disk, Samen cannot go on.'].join(' '));
  }
  return databaseUrl ? note([...room, 'Samen cannot see the disk of Postgres.'].join(' ')) : ok(room.join(' '));
}

function checkBackups({ backupsDir }: Settings): Verdict {
  if (!backupsDir) return note('Samen makes none by itself. Start it with --backups DIR.');
  const advice = "Samen's log says why one failed.";
  const times = existsSync(backupsDir)
    ? automaticBackups(backupsDir).map((name) => statSync(join(backupsDir, name)).mtimeMs)
    : [];
  if (times.length === 0) return fix(`There is none in ${backupsDir} yet. ${advice}`);
  accessSync(backupsDir, constants.W_OK);
  const hours = Math.max(0, Math.floor((Date.now() - Math.max(...times)) / HOUR_MS));
  const age = `The newest in ${backupsDir} is ${hours === 0 ? 'less than an hour' : `${hours} h`} old.`;
  return hours > 24 ? fix(`${age} ${advice}`) : ok(age);
}

/** Without a `pool`, the embedded database is not open, or Postgres cannot be reached. */
export async function check(
  settings: Settings,
  { pool, listeningAt }: { pool?: Pool; listeningAt?: string },
): Promise<Finding[]> {
  const isStopped = !listeningAt && !settings.databaseUrl;
  const origin = settings.publicUrl ?? listeningAt ?? ownOrigin(settings);
  const seen: Promise<Visit> = isStopped && !settings.publicUrl ? Promise.resolve({}) : visit(origin);
  const checks: Record<string, () => Verdict | Promise<Verdict>> = {
    Address: async () =>
      isStopped
        ? fix(`No Samen is running on ${settings.dataDir}. Start it, or name its folder with --data.`)
        : judgeAddress(settings, origin, await seen),
    Certificate: async () => judgeOrders(settings) ?? judgeCertificate(settings, origin, await seen),
    Mail: () => checkMail(settings),
    'Push contact': () => checkPushContact(settings),
    Clock: () => checkClock(settings, pool, seen),
    Disk: () => checkDisk(settings),
    'Last backup': () => checkBackups(settings),
  };
  return Promise.all(
    Object.entries(checks).map(async ([topic, run]) => {
      try {
        return { topic, ...(await run()) };
      } catch (error) {
        return { topic, ...fix(failure('The check failed', error).message) };
      }
    }),
  );
}
