import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { prepareDataFolder } from '../database/data-folder.ts';
import { CODE_LIFETIME_S } from './codes.ts';

export interface CodeFile {
  path: string;
  add(email: string, code: string): void;
  remove(email: string): void;
  addresses(): string[];
}

/** Recovery codes for the operator to hand over. A file and not the log, which must hold no secret. */
export function createCodeFile(dataDir: string): CodeFile {
  const path = join(dataDir, 'recovery-codes.txt');
  const entries = new Map<string, { code: string; expiry: NodeJS.Timeout }>();

  function save(): void {
    if (entries.size === 0) return rmSync(path, { force: true });
    prepareDataFolder(dataDir);
    writeFileSync(path, [...entries].map(([email, { code }]) => `${code}  ${email}\n`).join(''), { mode: 0o600 });
  }

  function remove(email: string): void {
    clearTimeout(entries.get(email)?.expiry);
    entries.delete(email);
    save();
  }

  save();
  return {
    path,
    add(email, code) {
      clearTimeout(entries.get(email)?.expiry);
      entries.set(email, { code, expiry: setTimeout(() => remove(email), CODE_LIFETIME_S * 1000).unref() });
      save();
    },
    remove,
    addresses: () => [...entries.keys()],
  };
}
