import { feature, mesh } from 'topojson-client';
import type { GeometryCollection, Topology } from 'topojson-specification';
import { longitudeNear } from '../../../lib/geo.ts';

const MAX_LAT = 85.1;

/** A place on the Mercator square, from 0 to 1 on both axes. */
export function project(lat: number, lon: number): { x: number; y: number } {
  const radians = (Math.max(-MAX_LAT, Math.min(MAX_LAT, lat)) * Math.PI) / 180;
  return { x: lon / 360 + 0.5, y: 0.5 - Math.asinh(Math.tan(radians)) / (2 * Math.PI) };
}

export interface Shape {
  path: Path2D;
  left: number;
  right: number;
  top: number;
  bottom: number;
}

function toShape(lines: number[][][]): Shape {
  const shape = { path: new Path2D(), left: Infinity, right: -Infinity, top: Infinity, bottom: -Infinity };
  for (const line of lines) {
    // A coast that crosses 180° goes on past it, or it would be drawn right across the world.
    let nearLon = line[0]?.[0] ?? 0;
    const points = line.map(([lon = 0, lat = 0]) => project(lat, (nearLon = longitudeNear(lon, nearLon))));
    const [first, last] = [points[0], points.at(-1)];
    // Antarctica's coast goes all the way round, and closes along the bottom edge.
    if (first && last && Math.abs(first.x - last.x) > 0.9) points.push({ x: last.x, y: 1 }, { x: first.x, y: 1 });
    for (const [index, { x, y }] of points.entries()) {
      if (index === 0) shape.path.moveTo(x, y);
      else shape.path.lineTo(x, y);
      shape.left = Math.min(shape.left, x);
      shape.right = Math.max(shape.right, x);
      shape.top = Math.min(shape.top, y);
      shape.bottom = Math.max(shape.bottom, y);
    }
  }
  return shape;
}

export type Atlas = Topology<{ land: GeometryCollection; countries: GeometryCollection }>;

export function toShapes(atlas: Atlas): { land: Shape[]; borders: Shape[] } {
  const polygons = feature(atlas, atlas.objects.land).features.flatMap(({ geometry }) =>
    geometry.type === 'MultiPolygon' ? geometry.coordinates : [],
  );
  const borders = mesh(atlas, atlas.objects.countries, (a, b) => a !== b).coordinates;
  return { land: polygons.map(toShape), borders: borders.map((line) => toShape([line])) };
}
