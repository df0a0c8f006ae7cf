import type { Messages } from '../messages.ts';

export const invitations: Messages['invitations'] = {
  title: 'Uitnodiging',
  invite: 'Iemand uitnodigen',
  inviteIntro:
    'Je krijgt een link om aan één persoon te geven. Als die ja heeft gezegd, zie je wie het was en beslis jij.',
  create: 'Uitnodiging maken',
  readyTitle: 'Geef dit aan één persoon',
  readyIntro: 'De link werkt één keer, tot {end}. Verstuur hem nu: Samen kan hem niet opnieuw tonen.',
  link: 'Uitnodigingslink',
  send: 'Link versturen',
  message: 'Een uitnodiging om locatie te delen. Er wordt niets gedeeld tot we allebei ja hebben gezegd.',
  copy: 'Link kopiëren',
  copied: 'Gekopieerd',
  copyFailed: 'Kopiëren lukte niet. Selecteer de link en kopieer hem zelf.',
  qrCode: 'QR-code van de uitnodigingslink',
  code: 'Of laat de ander deze code invullen',
  cancel: 'Uitnodiging intrekken',
  open: 'Openstaande uitnodigingen',
  openUntil: 'Nog niet gebruikt. Werkt tot {end}.',
  haveOne: 'Ik heb een uitnodiging',
  paste: 'Uitnodigingslink of code',
  pasteHint: 'Het hele bericht plakken mag ook.',
  pasteMissing: 'Plak de link of code die je hebt gekregen.',
  openInvitation: 'Uitnodiging openen',
  unusable:
    'Deze uitnodiging werkt niet. Ze kan verkeerd getypt, gebruikt, ingetrokken of ouder dan een dag zijn. Vraag om een nieuwe.',
};
