const COMMON_DOMAINS = [
  'gmail.com',
  'hotmail.com',
  'outlook.com',
  'yahoo.com',
  'icloud.com',
  'protonmail.com',
  'proton.me',
  'hotmail.nl',
  'hotmail.be',
  'hotmail.fr',
  'hotmail.de',
  'hotmail.co.uk',
  'outlook.be',
  'outlook.de',
  'outlook.fr',
  'yahoo.fr',
  'yahoo.co.uk',
  'telenet.be',
  'skynet.be',
  'ziggo.nl',
  'kpnmail.nl',
  'orange.fr',
];

/** Real domains that are one slip away from a common one. */
const LOOKALIKES = new Set(['mail.com', 'email.com', 'ymail.com', 'cloud.com']);

/** Whether one missing, extra, wrong or swapped letter is all that differs. */
function isOneSlipFrom(typed: string, meant: string): boolean {
  let at = 0;
  while (at < typed.length && typed[at] === meant[at]) at++;
  const [typedRest, meantRest] = [typed.slice(at), meant.slice(at)];
  return (
    typedRest.slice(1) === meantRest.slice(1) ||
    typedRest.slice(1) === meantRest ||
    typedRest === meantRest.slice(1) ||
    typedRest.charAt(1) + typedRest.charAt(0) + typedRest.slice(2) === meantRest
  );
}

/** The address that was probably meant, when its domain looks mistyped. */
export function suggestEmail(typed: string): string | undefined {
  const [mailbox, domain] = typed.trim().toLowerCase().split('@');
  if (!mailbox || !domain || COMMON_DOMAINS.includes(domain) || LOOKALIKES.has(domain)) return undefined;
  const meant = COMMON_DOMAINS.find((common) => isOneSlipFrom(domain, common));
  return meant && `${mailbox}@${meant}`;
}
