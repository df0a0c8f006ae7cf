import { paths } from '../../lib/paths.ts';

/** Opens a pasted link, message or code. Nothing is percent-encoded, which would add digits to the code. */
export function invitationPath(pasted: string): string {
  return `${paths.invitation}#${pasted.replaceAll(/[\s\u200B\u2010-\u2015]/g, '-').replaceAll(/[^\w-]/g, '_')}`;
}
