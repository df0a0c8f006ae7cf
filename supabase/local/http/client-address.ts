import type { IncomingMessage } from 'node:http';
import { isIP, isIPv4 } from 'node:net';
import type { Context } from 'hono';
import { nodeSideOf } from './node-side.ts';

/** A home gets a whole /56 of IPv6 addresses, and can use a new one for each request. */
function networkOf(address: string): string {
  if (isIPv4(address)) return address;
  // URL writes every IPv6 address in one way, in hexadecimal groups.
  const canonical = new URL(`http://[${address.split('%')[0]}]`).hostname.slice(1, -1);
  const [head = [], tail = []] = canonical.split('::').map((part) => part.split(':').filter(Boolean));
  const groups = [...head, ...Array.from({ length: 8 - head.length - tail.length }, () => '0'), ...tail];
  const bytes = Buffer.from(groups.map((group) => group.padStart(4, '0')).join(''), 'hex');
  const holdsIPv4 = bytes.toString('hex', 0, 12) === '00000000000000000000ffff';
  return holdsIPv4 ? bytes.subarray(12).join('.') : `${bytes.toString('hex', 0, 7)}/56`;
}

/** Who a request counts against: an IPv4 address, or an IPv6 network. */
export function addressOf({ headers, socket }: IncomingMessage, trustProxy: boolean): string {
  // Only the last entry was written by the proxy; the client can invent the ones before it.
  const entry = trustProxy ? (String(headers['x-forwarded-for']).split(',').at(-1) ?? '') : '';
  // Some proxies add the client's port.
  const forwarded = entry.trim().replace(/^\[(.+)\](?::\d+)?$|^([\d.]+):\d+$/, '$1$2');
  const address = isIP(forwarded) ? forwarded : socket.remoteAddress;
  return address ? networkOf(address) : 'unknown';
}

export function clientAddress(context: Context, trustProxy: boolean): string {
  return addressOf(nodeSideOf(context).incoming, trustProxy);
}
