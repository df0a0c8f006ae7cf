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

const problemWith = (fields: object) =>
  signUpSchema.safeParse({ name: 'Anna', email: 'anna@example.com', password: 'long enough', ...fields }).error
    ?.issues[0]?.message;

test.each(['jörg@example.org', 'a@bücher.example', 'a@example.xn--p1ai', '用户@例子.example', "o'neil+x@example.ie"])(
  'the form takes %s',
  (email) => {
    expect(problemWith({ email })).toBeUndefined();
  },
);

test.each(['anna', 'anna@', '@example.com', 'anna@example', 'a b@example.com', 'a@b@example.com', 'a@example..com'])(
  'the form refuses %s',
  (email) => {
    expect(problemWith({ email })).toBe('emailInvalid');
  },
);

test('an accent typed as two characters gives the same address', () => {
  const { email } = signUpSchema.parse({ name: 'Jörg', email: 'JO\u0308RG@example.org', password: 'long enough' });
  expect(email).toBe('j\u00F6rg@example.org');
});

test('a name is counted in characters, as the database counts it', () => {
  expect(problemWith({ name: ` ${'🙂'.repeat(60)} ` })).toBeUndefined();
  expect(problemWith({ name: 'x'.repeat(61) })).toBe('nameLong');
});
