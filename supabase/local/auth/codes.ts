// The codes that people type to confirm an address or recover an account.
import { createHash, randomInt } from 'node:crypto';

export const CODE_LIFETIME_S = 3600;
/** A wrong try does not void a code, so codes are long. */
export const CODE_DIGITS = 10;

export type CodeKind = 'confirm' | 'recover';

export interface IssuedCode {
  kind: CodeKind;
  email: string;
  code: string;
}

export function newCode(): string {
  return String(randomInt(10 ** CODE_DIGITS)).padStart(CODE_DIGITS, '0');
}

/** As Lite stores its own codes, so that it also accepts one that Samen made. */
export function hashOfCode(email: string, code: string): string {
  return createHash('sha256').update(`${email}${code}`).digest('hex');
}
