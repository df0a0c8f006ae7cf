import { type Config, publicServerUrl } from '../../device/config.ts';

export type Phone = 'iphone' | 'android';

export interface Browser {
  userAgent: string;
  /** A finger is its main pointer. */
  isTouch: boolean;
  /** Opened from the Home Screen. */
  isInstalled: boolean;
  origin: string;
}

export type AddressFault = 'loopback' | 'plainHttp' | 'ownCertificate';

/** The phone to write the steps for, or what has to happen first. */
export type Reach =
  | { kind: 'ready'; phone: Phone; serverUrl: string }
  | { kind: 'address'; fault: AddressFault }
  | { kind: 'desktop'; appUrl: string }
  | { kind: 'homeScreen' };

// For a host name as `URL` writes it, which turns every spelling of an IP address into one.
const LOOPBACK = /^((.+\.)?localhost\.?|(127|0)(\.\d+){3}|\[::1?\]|\[::ffff:(7f\w\w|0):\w+\])$/;
const PRIVATE_IP = /^((10\.\d+|192\.168|169\.254|172\.(1[6-9]|2\d|3[01]))(\.\d+){2}|\[f([cd]\w|e[89ab])\w:.*)$/;
const PRIVATE_NAME = /\.(local|lan|internal|home\.arpa)\.?$/;

function addressFault(url: string, config: Config): AddressFault | null {
  const { hostname, protocol } = new URL(url);
  if (LOOPBACK.test(hostname)) return 'loopback';
  if (protocol !== 'https:') return 'plainHttp';
  return config.ownCertificate ? 'ownCertificate' : null;
}

/** Such an address gets a warning only: it works for someone with a VPN and a certificate authority of their own. */
export function isPrivateAddress(url: string): boolean {
  const { hostname } = new URL(url);
  return PRIVATE_IP.test(hostname) || PRIVATE_NAME.test(hostname);
}

/** Asked for the desktop site, an iPhone calls itself a Mac, and Android a Linux. */
function phoneOf({ userAgent, isTouch }: Browser): Phone | null {
  if (/iPhone|iPad/.test(userAgent) || (isTouch && /Macintosh/.test(userAgent))) return 'iphone';
  return /Android/.test(userAgent) || (isTouch && /Linux/.test(userAgent)) ? 'android' : null;
}

export function reachOf(config: Config, browser: Browser): Reach {
  const phone = phoneOf(browser);
  const serverUrl = new URL(publicServerUrl(config, browser.origin), browser.origin).href;
  const appUrl = config.publicUrl ?? browser.origin;
  // A desktop hands the app's address to a phone, and a static site's differs from its server's.
  const fault = addressFault(serverUrl, config) ?? (phone ? null : addressFault(appUrl, config));
  if (fault) return { kind: 'address', fault };
  if (!phone) return { kind: 'desktop', appUrl };
  // Safari erases a site's sign-in after a week without a visit, and only that sign-in can renew the key.
  if (phone === 'iphone' && !browser.isInstalled) return { kind: 'homeScreen' };
  return { kind: 'ready', phone, serverUrl };
}
