/** The first letter of a name, in any script. */
export function initial(name: string): string {
  return (/[\p{L}\p{N}]\p{M}*/u.exec(name)?.[0] ?? '·').toLocaleUpperCase();
}
