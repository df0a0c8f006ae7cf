import { decodeJwt } from 'jose';
import { expect, onTestFinished, test, vi } from 'vitest';
import { generateVAPIDKeys } from 'web-push';
import { createPushSigner } from '../../supabase/functions/notify/vapid.ts';

const keys = generateVAPIDKeys();
const claimsOf = (header: string) => decodeJwt(/t=([^,]+)/.exec(header)![1]!);
const subjectFor = (contact) => claimsOf(createPushSigner(contact)(keys, 'https://push.example/a')).sub;

test.each(['https://samen.example.org', 'mailto:anna@example.org'])('%s is named as the contact', (contact) => {
  expect(subjectFor(contact)).toBe(contact);
});

test.each([undefined, 'anna', 'https://pi.local:4180', 'https://localhost', 'https://10.0.0.5', 'mailto:a@Pi.LOCAL'])(
  '%s is not, because Apple would refuse the push',
  (contact) => expect(subjectFor(contact)).toBe('mailto:operator@example.com'),
);

test('a push service gets the same token for hours, and a new one long before it runs out', () => {
  vi.useFakeTimers({ toFake: ['Date'] });
  onTestFinished(() => void vi.useRealTimers());
  const sign = createPushSigner('mailto:anna@example.org');
  const first = sign(keys, 'https://push.example/a');
  vi.advanceTimersByTime(5 * 3600_000);
  expect(sign(keys, 'https://push.example/b')).toBe(first);
  expect(claimsOf(sign(keys, 'https://other.example/a')).aud).toBe('https://other.example');
  vi.advanceTimersByTime(2 * 3600_000);
  expect(claimsOf(sign(keys, 'https://push.example/a')).exp).toBe(claimsOf(first).exp! + 7 * 3600);
});
