import { createPrivateKey, X509Certificate } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { isIP } from 'node:net';
import { join } from 'node:path';
import { type Certificate, saveKeyFile } from './certificate.ts';

const DAY_MS = 86_400_000;
/** Within the 398 days that Apple and Chrome allow a public certificate, the strictest of their rules on age. */
const LIFETIME_MS = 397 * DAY_MS;
const RENEW_BEFORE_MS = 30 * DAY_MS;
const NAME_TYPE = { dns: 2, ip: 7 } as const;

function readIfFit(file: string, names: string[], nowMs: number): string | undefined {
  try {
    const pem = readFileSync(file, 'utf8');
    const kept = new X509Certificate(pem);
    const isFit =
      kept.checkPrivateKey(createPrivateKey(pem)) &&
      Date.parse(kept.validFrom) <= nowMs &&
      Date.parse(kept.validTo) - nowMs > RENEW_BEFORE_MS &&
      names.every((name) => (isIP(name) ? kept.checkIP(name) : kept.checkHost(name)));
    return isFit ? pem : undefined;
  } catch {
    // Missing or damaged: a new one takes its place.
    return undefined;
  }
}

async function make(names: string[], nowMs: number): Promise<string> {
  const { generate } = await import('selfsigned');
  // A phone's clock may be behind.
  const fromMs = nowMs - DAY_MS;
  const made = await generate([{ name: 'commonName', value: 'Samen' }], {
    keyType: 'ec',
    curve: 'P-256',
    algorithm: 'sha256',
    notBeforeDate: new Date(fromMs),
    notAfterDate: new Date(fromMs + LIFETIME_MS),
    extensions: [
      // Not a certificate authority, so its key cannot be used to pose as another site to a phone that trusts it.
      { name: 'basicConstraints', cA: false, critical: true },
      { name: 'keyUsage', digitalSignature: true, critical: true },
      { name: 'extKeyUsage', serverAuth: true },
      {
        name: 'subjectAltName',
        altNames: names.map((name) =>
          isIP(name) ? { type: NAME_TYPE.ip, ip: name } : { type: NAME_TYPE.dns, value: name },
        ),
      },
    ],
  });
  return `${made.cert.trim()}\n${made.private.trim()}\n`;
}

/** Keeps a certificate for as long as it fits, because each new one means a new warning on every phone. */
export async function lanCertificate(dataDir: string, hosts: string[], nowMs = Date.now()): Promise<Certificate> {
  // One file holds both halves, so that a crash cannot leave a key beside another's certificate.
  const file = join(dataDir, 'lan-certificate.pem');
  const names = [...new Set(['localhost', '127.0.0.1', ...hosts])];
  let pem = readIfFit(file, names, nowMs);
  if (!pem) {
    pem = await make(names, nowMs);
    saveKeyFile(file, pem);
  }
  return { cert: pem, key: pem };
}
