import { closeSync, openSync, readSync } from 'node:fs';
import { resolve } from 'node:path';
import { errorCode, StartupError } from './errors.ts';

/** What the app is told in config.json, and for a file also where it is. */
export type Tiles =
  | { kind: 'url'; url: string; attribution: string }
  | { kind: 'pmtiles'; url: string; attribution: string; maxZoom: number; file: string }
  | { kind: 'none' };

const OPENSTREETMAP_URL = 'https://tile.openstreetmap.org/{z}/{x}/{y}.png';
const OPENSTREETMAP_CREDIT = '© <a href="https://www.openstreetmap.org/copyright">OpenStreetMap</a> contributors';

// From version 3 of the PMTiles specification.
const HEADER = { magic: 'PMTiles\u0003', bytes: 127, tileTypeAt: 99, maxZoomAt: 101, vectorTiles: 1 };

function readMaxZoom(file: string): number {
  const header = Buffer.alloc(HEADER.bytes);
  try {
    const descriptor = openSync(file, 'r');
    readSync(descriptor, header);
    closeSync(descriptor);
  } catch (error) {
    throw new StartupError(`--tiles cannot read ${file} (${errorCode(error)}).`);
  }
  if (!header.toString('latin1').startsWith(HEADER.magic) || header[HEADER.tileTypeAt] !== HEADER.vectorTiles) {
    throw new StartupError(`--tiles needs a PMTiles file of vector tiles, and ${file} is not one.`);
  }
  return header.readUInt8(HEADER.maxZoomAt);
}

export function parseTiles(flag: string = OPENSTREETMAP_URL, attribution: string = OPENSTREETMAP_CREDIT): Tiles {
  if (flag === 'none') return { kind: 'none' };
  if (/^https?:\/\/[^/\s;,']+\//.test(flag)) {
    if (['{z}', '{x}', '{y}'].every((part) => flag.includes(part))) return { kind: 'url', url: flag, attribution };
  } else if (flag.endsWith('.pmtiles')) {
    const file = resolve(flag);
    return { kind: 'pmtiles', url: '/tiles.pmtiles', attribution, maxZoom: readMaxZoom(file), file };
  }
  throw new StartupError(`--tiles needs a URL with {z}, {x} and {y}, a .pmtiles file or "none", not "${flag}".`);
}
