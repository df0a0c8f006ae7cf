import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { z } from 'zod';
import { StartupError } from './errors.ts';
import { packagePath } from './package-paths.ts';
import { parseTiles, type Tiles } from './tiles.ts';

export interface Settings {
  port: number;
  host: string;
  dataDir: string;
  webDir: string;
  tiles: Tiles;
  operator?: string;
  trustProxy: boolean;
  authRateLimit: number;
  tokenLifetimeS: number;
  databaseUrl?: string;
  smtpUrl?: string;
  mailFrom?: string;
  pushContact?: string;
}

export const HELP = `Usage: samen [options]

  --port N             Port to serve on (default 4180)
  --host ADDRESS       Address to listen on (default 127.0.0.1: this computer only)
  --data DIR           Where Samen keeps its data (default ${defaultDataDir()})
  --tiles SOURCE       Map tiles: a URL, a FILE.pmtiles or none (default OpenStreetMap)
  --tiles-credit HTML  Who made those tiles, if not OpenStreetMap
  --operator NAME      Who runs this server, shown to the people who use it
  --trust-proxy        Take the client's address from X-Forwarded-For
  --auth-rate-limit N  Sign-in, sign-up and code attempts per address per 5 minutes (default 30)
  --help, --version

Environment:
  DATABASE_URL         Use this Postgres server instead of the embedded database
  SMTP_URL, MAIL_FROM  Confirm addresses and send recovery codes and reminders by mail
  PUSH_CONTACT         A mailto: or https: address at which push services can reach you`;

const FLAGS = {
  port: { type: 'string', default: '4180' },
  host: { type: 'string', default: '127.0.0.1' },
  data: { type: 'string', default: defaultDataDir() },
  tiles: { type: 'string' },
  'tiles-credit': { type: 'string' },
  operator: { type: 'string' },
  'trust-proxy': { type: 'boolean', default: false },
  'auth-rate-limit': { type: 'string', default: '30' },
} as const;

function defaultDataDir(): string {
  if (process.platform === 'darwin') return join(homedir(), 'Library', 'Application Support', 'samen');
  const base = process.platform === 'win32' ? process.env.LOCALAPPDATA : process.env.XDG_DATA_HOME;
  return join(base || join(homedir(), '.local', 'share'), 'samen');
}

function wholeNumber(flag: string, text: string, min: number, max: number): number {
  if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
  throw new StartupError(`--${flag} needs a whole number from ${min} to ${max}, not "${text}".`);
}

function filled(flag: string, text: string): string {
  if (text.trim() === '') throw new StartupError(`--${flag} needs a value.`);
  return text;
}

function urlFromEnv(env: NodeJS.ProcessEnv, name: string, protocol: RegExp, example: string): string | undefined {
  const url = env[name];
  if (!url) return undefined;
  // The value is not repeated: it holds a password.
  if (!z.url({ protocol }).safeParse(url.replace('@/', '@localhost/')).success) {
    throw new StartupError(`${name} must look like ${example}.`);
  }
  return url;
}

function readFlags(args: string[]): ReturnType<typeof parseArgs<{ options: typeof FLAGS }>>['values'] {
  try {
    return parseArgs({ args, options: FLAGS }).values;
  } catch (error) {
    const [problem] = (error instanceof Error ? error.message : '').split(/\.\s|\n/);
    throw new StartupError(`${problem}. See --help.`);
  }
}

export function parseSettings(args: string[], env: NodeJS.ProcessEnv): Settings {
  const flags = readFlags(args);
  return {
    port: wholeNumber('port', flags.port, 0, 65_535),
    host: filled('host', flags.host),
    dataDir: resolve(filled('data', flags.data)),
    webDir: packagePath('web/dist'),
    tiles: parseTiles(flags.tiles, flags['tiles-credit']),
    operator: flags.operator?.trim() || undefined,
    trustProxy: flags['trust-proxy'],
    authRateLimit: wholeNumber('auth-rate-limit', flags['auth-rate-limit'], 1, 1_000_000_000),
    tokenLifetimeS: 3600,
    databaseUrl: urlFromEnv(env, 'DATABASE_URL', /^postgres(ql)?$/, 'postgres://user:password@host/database'),
    smtpUrl: urlFromEnv(env, 'SMTP_URL', /^smtps?$/, 'smtps://user:password@host:465'),
    mailFrom: env.MAIL_FROM || undefined,
    pushContact: urlFromEnv(env, 'PUSH_CONTACT', /^(mailto|https)$/, 'mailto:you@example.com'),
  };
}
