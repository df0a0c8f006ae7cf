import fc from 'fast-check';
import { expect, test } from 'vitest';
import { STREET_COLOURS } from '../../../web/src/features/map/background/street-style.ts';
import { coloursOf } from '../../../web/src/lib/colours.ts';

test('the first eight people differ in colour, and a newcomer changes nobody', () => {
  fc.assert(
    fc.property(fc.uniqueArray(fc.uuid(), { minLength: 1, maxLength: 50, size: 'max' }), (ids) => {
      const colours = [...coloursOf(ids).values()];
      expect(new Set(colours.slice(0, 8)).size).toBe(Math.min(8, ids.length));
      expect(colours.filter((colour) => ![0, 1, 2, 3, 4, 5, 6, 7].includes(colour))).toEqual([]);
      expect([...coloursOf(ids.slice(0, -1)).values()]).toEqual(colours.slice(0, -1));
    }),
    { seed: 1, numRuns: 100 },
  );
});

test('a colour follows from the id, unless it is taken', () => {
  expect([...coloursOf(['0007-a', '0003-b', '000f-c']).values()]).toEqual([7, 3, 0]);
});

/** As WCAG 2 defines it. */
function contrast(...colours: [string, string]) {
  const [one, other] = colours.map((hex) => {
    const [red, green, blue] = [...Buffer.from(hex.slice(1), 'hex')]
      .map((byte) => byte / 255)
      .map((part) => (part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4));
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
  });
  return Math.max(one / other, other / one);
}

test.each(Object.entries(STREET_COLOURS))('the %s basemap can be read in sunlight', (_, colours) => {
  const { land, built, water, outline, street, mainStreet, label, waterLabel } = colours;
  expect(contrast('#000000', '#ffffff')).toBeCloseTo(21);
  expect(contrast(waterLabel, water)).toBeGreaterThanOrEqual(4.5);
  for (const ground of [land, built]) expect(contrast(label, ground)).toBeGreaterThanOrEqual(7);
  for (const fill of [street, mainStreet]) {
    expect(Math.max(contrast(fill, land), contrast(outline, land))).toBeGreaterThanOrEqual(3);
  }
});
