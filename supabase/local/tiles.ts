import { StartupError } from './errors.ts';

export type Tiles = { kind: 'url'; url: string; attribution: string } | { kind: 'none' };

const OPENSTREETMAP_URL = 'https://tile.openstreetmap.org/{z}/{x}/{y}.png';
const ATTRIBUTION = '© OpenStreetMap contributors';

export function parseTiles(flag: string = OPENSTREETMAP_URL): Tiles {
  if (flag === 'none') return { kind: 'none' };
  if (/^https?:\/\/[^/\s;,']+\//.test(flag) && ['{z}', '{x}', '{y}'].every((part) => flag.includes(part))) {
    return { kind: 'url', url: flag, attribution: ATTRIBUTION };
  }
  throw new StartupError(`--tiles needs "none" or a URL with {z}, {x} and {y}, not "${flag}".`);
}
