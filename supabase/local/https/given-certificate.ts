import { createPrivateKey, X509Certificate } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { createSecureContext } from 'node:tls';
import { errorCode, StartupError } from '../errors.ts';
import type { Certificate } from './certificate.ts';

export interface CertificateFiles {
  certFile: string;
  keyFile: string;
}

function orRefuse<T>(attempt: () => T, problem: (code?: string) => string): T {
  try {
    return attempt();
  } catch (error) {
    throw new StartupError(problem(errorCode(error)));
  }
}

function read(flag: string, file: string): string {
  return orRefuse(
    () => readFileSync(file, 'utf8'),
    (code) => `Cannot read ${file} (${code}). Check --${flag}.`,
  );
}

export function readCertificate({ certFile, keyFile }: CertificateFiles): Certificate {
  const [cert, key] = [read('tls-cert', certFile), read('tls-key', keyFile)];
  const parsed = orRefuse(
    () => new X509Certificate(cert),
    () => `${certFile} is not a certificate in PEM form. Check --tls-cert.`,
  );
  const privateKey = orRefuse(
    // Without a passphrase, OpenSSL may stop to ask for one.
    () => createPrivateKey({ key, passphrase: '' }),
    () => `${keyFile} is not a private key in PEM form without a passphrase. Check --tls-key.`,
  );
  if (!parsed.checkPrivateKey(privateKey)) throw new StartupError(`${keyFile} is not the key of ${certFile}.`);
  // A damaged chain or a weak key shows only here.
  orRefuse(
    () => createSecureContext({ cert, key }),
    (code) => `Cannot use ${certFile} (${code}). Check --tls-cert.`,
  );
  return { cert, key };
}
