import { english } from './english.ts';
import type { Messages } from './messages.ts';

export const dutch: Messages = english;
