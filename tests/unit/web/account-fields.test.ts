import { expect, test } from 'vitest';
import { signUpSchema } from '../../../web/src/features/account/credentials.ts';
import { suggestEmail } from '../../../web/src/features/account/suggest-email.ts';

test.each(['gmial.com', 'gmai.com', 'gmaill.com', 'gmail.con', 'GNAIL.com '])('%s suggests gmail.com', (domain) => {
  expect(suggestEmail(`anna@${domain}`)).toBe('anna@gmail.com');
});

test.each(['anna@gmail.com', 'anna@mail.com', 'anna@hotmail.de', 'anna@example.org', 'anna@', 'anna'])(
  '%s is left alone',
  (typed) => {
    expect(suggestEmail(typed)).toBeUndefined();
  },
);

test('an address is trimmed and lower-cased, and a password is measured in bytes', () => {
  const form = { name: ' Anna ', email: ' Anna@Example.COM ', password: 'é'.repeat(36) };
  expect(signUpSchema.parse(form)).toEqual({ ...form, name: 'Anna', email: 'anna@example.com' });
  expect(signUpSchema.safeParse({ ...form, password: 'é'.repeat(37) }).error?.issues[0]?.message).toBe('passwordLong');
});
