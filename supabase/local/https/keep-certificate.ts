import { X509Certificate } from 'node:crypto';
import type { Server } from 'node:https';
import { StartupError } from '../errors.ts';
import { repeat } from '../repeat.ts';
import type { Settings } from '../settings.ts';
import { lanAddresses } from './addresses.ts';
import { type Certificate, describeValidity } from './certificate.ts';
import { readCertificate } from './given-certificate.ts';
import { lanCertificate } from './lan-certificate.ts';

const CHECK_REST_MS = 5000;

async function load({ tls, dataDir, publicUrl }: Settings): Promise<Certificate> {
  if (tls) return readCertificate(tls);
  const named = publicUrl ? [new URL(publicUrl).hostname.replace(/^\[|\]$/g, '')] : [];
  return lanCertificate(dataDir, [...lanAddresses(), ...named]);
}

function describe(certificate: Certificate): string {
  const { fingerprint256 } = new X509Certificate(certificate.cert);
  return `Certificate ${describeValidity(certificate)}, with SHA-256 fingerprint\n${fingerprint256}`;
}

/** Serves the certificate of --tls-cert or --lan, and each later one. Returns the function that stops looking. */
export async function keepCertificate(
  server: Server,
  settings: Settings,
  report: (progress: string) => void,
): Promise<() => Promise<void>> {
  let inUse: string | undefined;
  let lastProblem: string | undefined;

  async function refresh(): Promise<void> {
    const certificate = await load(settings);
    lastProblem = undefined;
    if (certificate.cert === inUse) return;
    server.setSecureContext(certificate);
    inUse = certificate.cert;
    report(describe(certificate));
  }

  await refresh();
  return repeat('Renewing the certificate', CHECK_REST_MS, () =>
    refresh().catch((error: unknown) => {
      if (!(error instanceof StartupError)) throw error;
      // A renewal writes two files, and may be halfway.
      if (error.message !== lastProblem) report(`${error.message} The former certificate stays in use.`);
      lastProblem = error.message;
    }),
  );
}
