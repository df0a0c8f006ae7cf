// Seals contents for one key, bound to what they are and where they belong, and opens them again.
import { decode, encode } from 'jose/base64url';
import type { Binding, Cipher, OwnKey } from './cipher.ts';
import { type Contents, readContents, type SealedNote, type SealedPoint, type SealedPosition } from './contents.ts';
import { writeContents } from './contents.ts';

/** Another layout gets another label, so that neither can be read as the other. */
const PROTOCOL = 'samen envelope 1';
/** 65 bytes of encapsulated key, 336 of text and 16 of tag. */
const DATA = /^[\w-]{556}$/;

interface ContentsFor {
  position: SealedPosition;
  point: SealedPoint;
  note: SealedNote;
}
type Purpose = keyof ContentsFor;

/** Between which two keys an envelope travels, and in which share. HPKE itself binds both keys, in their order. */
export interface Route {
  pairId: string;
  shareId: string;
  own: OwnKey;
  /** The reader's public key when sealing, and the writer's when opening. It must be a pinned one. */
  other: string;
}

function purposeOf({ kind }: Contents): Purpose {
  return kind === 'point' || kind === 'note' ? kind : 'position';
}

function bindingOf(purpose: Purpose, { pairId, shareId }: Route): Binding {
  const encoder = new TextEncoder();
  return { info: encoder.encode(PROTOCOL), aad: encoder.encode(JSON.stringify([purpose, pairId, shareId])) };
}

/** Makes the next envelope on this route quicker to seal. */
export function prepareEnvelope(cipher: Cipher, route: Route): void {
  cipher.prepare(route.own, route.other, bindingOf('position', route).info);
}

/** Returns an envelope's `data`, or null if the reader's key is no key. */
export async function sealEnvelope(cipher: Cipher, route: Route, contents: Contents): Promise<string | null> {
  const binding = bindingOf(purposeOf(contents), route);
  const sealed = await cipher.seal(route.own, route.other, binding, writeContents(contents));
  return sealed && encode(sealed);
}

/** Null for anything that was not sealed on this route for this purpose. `freshness.ts` judges its age. */
export async function openEnvelope<Wanted extends Purpose>(
  cipher: Cipher,
  route: Route,
  purpose: Wanted,
  data: string,
): Promise<ContentsFor[Wanted] | null> {
  if (!DATA.test(data)) return null;
  const text = await cipher.open(route.own, route.other, bindingOf(purpose, route), decode(data));
  const contents = text && readContents(text);
  return contents && purposeOf(contents) === purpose ? (contents as ContentsFor[Wanted]) : null;
}
