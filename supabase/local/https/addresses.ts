import { networkInterfaces } from 'node:os';
import type { Settings } from '../settings.ts';

const VIRTUAL_INTERFACE = /^(docker|br-|veth|virbr|vmnet|vbox|lxc|lxd|bridge|u?tun|wg|tailscale|zt)/i;
const PRIVATE_ADDRESS = /^(10|192\.168|172\.(1[6-9]|2\d|3[01]))\./;

/** This computer's IPv4 addresses, first the one that a phone on the same Wi-Fi most likely reaches. */
export function lanAddresses(interfaces = networkInterfaces()): string[] {
  return Object.entries(interfaces)
    .flatMap(([name, entries = []]) =>
      entries
        .filter(({ family, internal, address }) => family === 'IPv4' && !internal && !address.startsWith('169.254.'))
        .map(({ address }) => ({
          address,
          doubt: (VIRTUAL_INTERFACE.test(name) ? 2 : 0) + (PRIVATE_ADDRESS.test(address) ? 0 : 1),
        })),
    )
    .toSorted((a, b) => a.doubt - b.doubt)
    .map(({ address }) => address);
}

/** The address to hand to other people, if it differs from the one at which Samen was reached. */
export function publicUrlFor(
  { publicUrl, lan }: Pick<Settings, 'publicUrl' | 'lan'>,
  reachedAt: string,
  findAddresses: () => string[] = lanAddresses,
): string | null {
  if (publicUrl) return publicUrl;
  const url = new URL(reachedAt);
  if (!lan || !['localhost', '127.0.0.1', '[::1]'].includes(url.hostname)) return null;
  const [hostname] = findAddresses();
  return hostname ? Object.assign(url, { hostname }).origin : null;
}
