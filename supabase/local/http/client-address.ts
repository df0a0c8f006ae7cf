import type { IncomingMessage } from 'node:http';
import { isIP } from 'node:net';
import type { Context } from 'hono';
import ipaddr from 'ipaddr.js';
import { nodeSideOf } from './node-side.ts';

/** A home gets a whole /56 of IPv6 addresses, and can use a new one for each request. */
function networkOf(address: string): string {
  // Without its zone, of which Node allows more spellings than the library does.
  const parsed = ipaddr.process(address.replace(/%.*/, ''));
  if (parsed.kind() === 'ipv4') return parsed.toString();
  return `${ipaddr.IPv6.networkAddressFromCIDR(`${parsed.toString()}/56`).toString()}/56`;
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
