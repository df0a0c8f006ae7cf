// What the three sources of a certificate share: --domain, --lan and --tls-cert.
import { X509Certificate } from 'node:crypto';
import { renameSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { prepareDataFolder } from '../database/data-folder.ts';
import { failure } from '../errors.ts';

/** Both in PEM form. */
export interface Certificate {
  cert: string;
  key: string;
}

export function lifetimeOf({ cert }: Certificate): { fromMs: number; untilMs: number } {
  const { validFrom, validTo } = new X509Certificate(cert);
  return { fromMs: Date.parse(validFrom), untilMs: Date.parse(validTo) };
}

export function dayOf(timeMs: number): string {
  return new Date(timeMs).toISOString().slice(0, 10);
}

export function describeValidity(certificate: Certificate): string {
  const { untilMs } = lifetimeOf(certificate);
  return `${untilMs > Date.now() ? 'valid until' : 'EXPIRED on'} ${dayOf(untilMs)}`;
}

/** For a file in the data folder that holds a key. A crash leaves the former one whole. */
export function saveKeyFile(file: string, text: string): void {
  prepareDataFolder(dirname(file));
  try {
    writeFileSync(`${file}.new`, text, { mode: 0o600, flush: true });
    renameSync(`${file}.new`, file);
  } catch (error) {
    throw failure(`Cannot write ${file}`, error);
  }
}
