import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs, type ParseArgsConfig } from 'node:util';
import { z } from 'zod';
import { StartupError } from './errors.ts';
import { type Domain, parseAuthority, parseDomainName } from './https/domain-name.ts';
import type { CertificateFiles } from './https/given-certificate.ts';
import { packagePath } from './package-paths.ts';
import { parseTiles, type Tiles } from './tiles.ts';

export interface Settings {
  port: number;
  host: string;
  publicUrl?: string;
  domain?: Domain;
  lan: boolean;
  tls?: CertificateFiles;
  dataDir: string;
  backupsDir?: string;
  webDir: string;
  tiles: Tiles;
  operator?: string;
  trustProxy: boolean;
  signups: 'open' | 'invited' | 'closed';
  authRateLimit: number;
  tokenLifetimeS: number;
  databaseUrl?: string;
  smtpUrl?: string;
  mailFrom?: string;
  pushContact?: string;
}

export const HELP = `Usage: samen [options]
       samen COMMAND [options]

Commands:
  check                            Say what works, and what to do about the rest
  accounts                         List the accounts
  accounts remove ADDRESS [--yes]  Delete one
  accounts recover ADDRESS         Print a code with which its owner can choose a new password
  backup FILE                      Save a backup, also while Samen runs
  restore FILE                     Load one into an empty database
  service                          Print a systemd unit that runs Samen with these options

Options:
  --domain NAME        Serve HTTPS at this name, with a certificate from Let's Encrypt, whose terms you accept.
                       The defaults become: every address, port 443 and --signups invited
  --http-port N        With --domain: where port 80 arrives (default 80)
  --acme-directory URL With --domain: ask this authority instead
  --port N             Port to serve on (default 4180)
  --host ADDRESS       Address to listen on (default 127.0.0.1: this computer only)
  --lan                Serve HTTPS to the local network, with a certificate that Samen makes
  --tls-cert FILE      Serve HTTPS with this certificate (PEM, with its chain)
  --tls-key FILE       The private key of that certificate
  --public-url URL     The address at which people reach Samen, used in invitations
  --data DIR           Where Samen keeps its data (default ${defaultDataDir()})
  --backups DIR        Make a backup here every day and before each update, and keep the last 14
  --tiles SOURCE       Map tiles: a URL, a FILE.pmtiles or none (default OpenStreetMap)
  --tiles-credit HTML  Who made those tiles, if not OpenStreetMap
  --operator NAME      Who runs this server, shown to the people who use it
  --signups WHO        open (default), invited (all but the first account need an invitation) or closed
  --trust-proxy        Take the client's address from X-Forwarded-For
  --auth-rate-limit N  Wrong passwords and codes, sign-ups and mails per IP address in 5 minutes (default 30)
  --help, --version

Environment:
  DATABASE_URL         Use this Postgres server instead of the embedded database
  SMTP_URL, MAIL_FROM  Confirm addresses and send recovery codes and reminders by mail
  PUSH_CONTACT         A mailto: or https: address at which push services can reach you (default --public-url)`;

const FLAGS = {
  domain: { type: 'string' },
  'http-port': { type: 'string' },
  'acme-directory': { type: 'string' },
  port: { type: 'string' },
  host: { type: 'string' },
  lan: { type: 'boolean' },
  'tls-cert': { type: 'string' },
  'tls-key': { type: 'string' },
  'public-url': { type: 'string' },
  data: { type: 'string' },
  backups: { type: 'string' },
  tiles: { type: 'string' },
  'tiles-credit': { type: 'string' },
  operator: { type: 'string' },
  signups: { type: 'string' },
  'trust-proxy': { type: 'boolean' },
  'auth-rate-limit': { type: 'string' },
} as const;

type Flags = ReturnType<typeof parseArgs<{ options: typeof FLAGS }>>['values'];

function defaultDataDir(): string {
  if (process.platform === 'darwin') return join(homedir(), 'Library', 'Application Support', 'samen');
  const base = process.platform === 'win32' ? process.env.LOCALAPPDATA : process.env.XDG_DATA_HOME;
  return join(base || join(homedir(), '.local', 'share'), 'samen');
}

function wholeNumber(flag: string, text: string, min: number, max: number): number {
  if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
  throw new StartupError(`--${flag} needs a whole number from ${min} to ${max}, not "${text}".`);
}

function signupsFrom(text: string): Settings['signups'] {
  if (text === 'open' || text === 'invited' || text === 'closed') return text;
  throw new StartupError(`--signups needs open, invited or closed, not "${text}".`);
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

function parsePublicUrl(text: string | undefined, servesHttps: boolean): string | undefined {
  if (text === undefined) return undefined;
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (!url || !(servesHttps ? /^https:$/ : /^https?:$/).test(url.protocol) || url.href !== `${url.origin}/`) {
    throw new StartupError('--public-url must look like https://samen.example.org, without a path.');
  }
  return url.origin;
}

function certificateFiles(cert: string | undefined, key: string | undefined, lan: boolean): Settings['tls'] {
  if (cert === undefined && key === undefined) return undefined;
  if (lan) throw new StartupError('--lan makes its own certificate. Leave out --lan, or --tls-cert and --tls-key.');
  if (cert === undefined || key === undefined) throw new StartupError('--tls-cert and --tls-key go together.');
  return { certFile: resolve(filled('tls-cert', cert)), keyFile: resolve(filled('tls-key', key)) };
}

function domainFrom(flags: Flags, port: number): Domain | undefined {
  if (flags.domain === undefined) {
    const stray = (['http-port', 'acme-directory'] as const).find((flag) => flag in flags);
    if (stray) throw new StartupError(`--${stray} goes with --domain.`);
    return undefined;
  }
  const rival = (['lan', 'tls-cert', 'tls-key'] as const).find((flag) => flag in flags);
  if (rival) throw new StartupError(`--domain gets its own certificate. Leave out --domain or --${rival}.`);
  if (flags['trust-proxy']) {
    throw new StartupError('--domain is for a server without a proxy. With --trust-proxy, use --public-url instead.');
  }
  const authority = parseAuthority(flags['acme-directory']);
  const httpPort = wholeNumber('http-port', flags['http-port'] ?? '80', 1, 65_535);
  if (port === httpPort) {
    throw new StartupError(`With --domain, port ${port} is for plain HTTP. Give --port another, or leave it out.`);
  }
  return { name: parseDomainName(filled('domain', flags.domain), authority), httpPort, authority };
}

function publicUrlOf({ name }: Domain, port: number, given: string | undefined): string {
  if (port === 0) throw new StartupError('With --domain, --port cannot be 0.');
  const url = new URL(parsePublicUrl(given, true) ?? `https://${name}:${port}`);
  if (url.hostname !== name) throw new StartupError(`--public-url must have the name in --domain, ${name}.`);
  return url.origin;
}

function readArgs<Config extends ParseArgsConfig>(config: Config): ReturnType<typeof parseArgs<Config>> {
  try {
    return parseArgs(config);
  } catch (error) {
    const [problem] = (error instanceof Error ? error.message : '').split(/\.\s|\n/);
    throw new StartupError(`${problem}. See --help.`);
  }
}

function settingsFrom(flags: Flags, env: NodeJS.ProcessEnv): Settings {
  const { lan = false } = flags;
  const port = wholeNumber('port', flags.port ?? (flags.domain === undefined ? '4180' : '443'), 0, 65_535);
  const domain = domainFrom(flags, port);
  const tls = certificateFiles(flags['tls-cert'], flags['tls-key'], lan);
  const publicUrl = domain
    ? publicUrlOf(domain, port, flags['public-url'])
    : parsePublicUrl(flags['public-url'], lan || tls !== undefined);
  return {
    port,
    host: filled('host', flags.host ?? (domain ? '::' : lan ? '0.0.0.0' : '127.0.0.1')),
    publicUrl,
    domain,
    lan,
    tls,
    dataDir: resolve(filled('data', flags.data ?? defaultDataDir())),
    backupsDir: flags.backups === undefined ? undefined : resolve(filled('backups', flags.backups)),
    webDir: packagePath('web/dist'),
    tiles: parseTiles(flags.tiles, flags['tiles-credit']),
    operator: flags.operator?.trim() || undefined,
    signups: signupsFrom(flags.signups ?? (domain ? 'invited' : 'open')),
    trustProxy: flags['trust-proxy'] ?? false,
    authRateLimit: wholeNumber('auth-rate-limit', flags['auth-rate-limit'] ?? '30', 1, 1_000_000_000),
    tokenLifetimeS: 3600,
    databaseUrl: urlFromEnv(env, 'DATABASE_URL', /^postgres(ql)?$/, 'postgres://user:password@host/database'),
    smtpUrl: urlFromEnv(env, 'SMTP_URL', /^smtps?$/, 'smtps://user:password@host:465'),
    mailFrom: env.MAIL_FROM || undefined,
    pushContact:
      urlFromEnv(env, 'PUSH_CONTACT', /^(mailto|https)$/, 'mailto:you@example.com') ??
      (publicUrl?.startsWith('https:') ? publicUrl : undefined),
  };
}

export function givenFlags(args: string[]): Flags {
  return readArgs({ args, options: FLAGS }).values;
}

export function parseSettings(args: string[], env: NodeJS.ProcessEnv): Settings {
  return settingsFrom(givenFlags(args), env);
}

/** For a command such as `samen accounts`, which takes the server's flags and some words of its own. */
export function parseCommand(
  args: string[],
  env: NodeJS.ProcessEnv,
): { settings: Settings; words: string[]; yes: boolean } {
  const options = { ...FLAGS, yes: { type: 'boolean', default: false } } as const;
  const { values, positionals } = readArgs({ args, options, allowPositionals: true });
  return { settings: settingsFrom(values, env), words: positionals, yes: values.yes };
}
