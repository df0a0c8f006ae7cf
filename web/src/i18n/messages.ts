import type { english } from './english.ts';

/** The same keys as the English messages, with any text. */
export type Translation<English> = {
  [Key in keyof English]: English[Key] extends string ? string : Translation<English[Key]>;
};

export type Messages = Translation<typeof english>;
