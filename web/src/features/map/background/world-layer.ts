import { type Coords, GridLayer } from 'leaflet';
import { towns } from 'virtual:towns';
import atlasUrl from 'world-atlas/countries-50m.json?url';
import { type Atlas, project, type Shape, toShapes } from './world-shapes.ts';

const TILE_PX = 256;
const LABEL_REACH_PX = 120;
/** The coasts are kilometres off, so any closer they would put people in the sea. */
const MAX_OUTLINE_ZOOM = 9;
const LIGHT = { sea: '#8ec6e6', land: '#f4efe4', border: '#918672', town: '#2f2a24' };
const DARK = { sea: '#143d5c', land: '#24272b', border: '#70767f', town: '#f3eee6' };

const placedTowns = towns.map(([name, lat, lon, minZoom]) => ({ name, minZoom, ...project(lat, lon) }));

function drawShapes(
  context: CanvasRenderingContext2D,
  tile: Coords,
  shapes: Shape[],
  draw: (path: Path2D) => void,
): void {
  const tiles = 2 ** tile.z;
  for (const worldsEast of [-1, 0, 1]) {
    const [left, top] = [tile.x / tiles + worldsEast, tile.y / tiles];
    context.save();
    context.scale(tiles * TILE_PX, tiles * TILE_PX);
    context.translate(-left, -top);
    context.lineWidth = 1 / (tiles * TILE_PX);
    for (const shape of shapes) {
      if (shape.right >= left && shape.left <= left + 1 / tiles && shape.bottom >= top && shape.top <= top + 1 / tiles)
        draw(shape.path);
    }
    context.restore();
  }
}

function drawTowns(context: CanvasRenderingContext2D, tile: Coords, colours: typeof LIGHT): void {
  Object.assign(context, {
    font: '500 12px system-ui, sans-serif',
    textAlign: 'center',
    lineWidth: 3,
    lineJoin: 'round',
  });
  context.fillStyle = colours.town;
  context.strokeStyle = colours.land;
  for (const { name, minZoom, ...place } of placedTowns) {
    const [x, y] = [(place.x * 2 ** tile.z - tile.x) * TILE_PX, (place.y * 2 ** tile.z - tile.y) * TILE_PX];
    // A label near an edge is drawn by both tiles.
    if (minZoom > tile.z || Math.max(-x, -y, x - TILE_PX, y - TILE_PX) > LABEL_REACH_PX) continue;
    context.strokeText(name, x, y - 7);
    context.fillText(name, x, y - 7);
    context.fill(new Path2D(`M${x - 2.5} ${y}a2.5 2.5 0 1 0 5 0a2.5 2.5 0 1 0 -5 0`));
  }
}

class WorldLayer extends GridLayer {
  readonly #atlas: Atlas;
  /** Slow to make, and not needed at street level. */
  #shapes: ReturnType<typeof toShapes> | undefined;
  readonly #colours: typeof LIGHT;

  constructor(atlas: Atlas, isDark: boolean, maxZoom: number) {
    super({ zIndex: 0, maxZoom, className: 'world-outline' });
    this.#atlas = atlas;
    this.#colours = isDark ? DARK : LIGHT;
  }

  override createTile(tile: Coords): HTMLElement {
    const canvas = document.createElement('canvas');
    canvas.width = canvas.height = TILE_PX * devicePixelRatio;
    const context = canvas.getContext('2d');
    if (!context) return canvas;
    context.scale(canvas.width / TILE_PX, canvas.width / TILE_PX);
    if (tile.z <= MAX_OUTLINE_ZOOM) {
      this.#shapes ??= toShapes(this.#atlas);
      context.fillStyle = this.#colours.sea;
      context.fillRect(0, 0, TILE_PX, TILE_PX);
      context.fillStyle = this.#colours.land;
      context.strokeStyle = this.#colours.border;
      drawShapes(context, tile, this.#shapes.land, (path) => context.fill(path, 'evenodd'));
      drawShapes(context, tile, this.#shapes.borders, (path) => context.stroke(path));
    }
    drawTowns(context, tile, this.#colours);
    return canvas;
  }
}

/** Coasts, borders and larger towns that ship with the app. */
export async function createWorldLayer(isDark: boolean, maxZoom: number): Promise<GridLayer> {
  return new WorldLayer((await (await fetch(atlasUrl)).json()) as Atlas, isDark, maxZoom);
}
