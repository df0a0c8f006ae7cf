import { writeFileSync } from 'node:fs';

const field = (tag: number, ...bytes: number[]) => [tag, bytes.length, ...bytes];

/** A PMTiles file in which the whole world is water. Written out so that tests need no map data. */
export function writeWaterWorld(file: string) {
  // Move to (0, 0), three lines round a square of 16 units, close.
  const square = [9, 0, 0, 26, 32, 0, 0, 32, 31, 0, 15];
  const polygon = [0x18, 3, ...field(0x22, ...square)];
  const layer = [0x78, 2, ...field(0x0a, ...Buffer.from('water')), ...field(0x12, ...polygon), 0x28, 16];
  const tile = field(0x1a, ...layer);
  // One entry: this tile, five times, for zooms 0 and 1.
  const directory = [1, 0, 5, tile.length, 1];
  const metadata = [...Buffer.from('{}')];

  const header = Buffer.alloc(127);
  header.write('PMTiles\u0003');
  const [metadataAt, tileAt] = [127 + directory.length, 127 + directory.length + metadata.length];
  const offsetsAndCounts = [
    127,
    directory.length,
    metadataAt,
    metadata.length,
    tileAt,
    0,
    tileAt,
    tile.length,
    5,
    1,
    1,
  ];
  offsetsAndCounts.forEach((value, index) => header.writeBigUInt64LE(BigInt(value), 8 + index * 8));
  // Clustered, no compression of either kind, vector tiles, zoom 0 to 1.
  header.set([1, 1, 1, 1, 0, 1], 96);
  writeFileSync(file, Buffer.from([...header, ...directory, ...metadata, ...tile]));
}
