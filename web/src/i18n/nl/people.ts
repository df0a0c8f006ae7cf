import type { Messages } from '../messages.ts';

export const people: Messages['people'] = {
  emptyTitle: 'Nog niemand',
  empty: 'In Samen kun je niemand opzoeken. Verbinden kan alleen met een uitnodiging, van jou of aan jou.',
  state: {
    both: 'Jullie zien elkaar',
    mine: 'Ziet jou; jij ziet de ander niet',
    theirs: 'Jij ziet de ander; die ziet jou niet',
    pausedByMe: 'Door jou gepauzeerd',
    pausedByPartner: 'Door de ander gepauzeerd',
    asked: 'Wacht op jouw antwoord',
    waiting: 'Moet nog antwoorden',
    idle: 'Jullie delen niets',
    declined: 'Zei nee',
    lapsed: 'Antwoordde niet op tijd',
    unpaired: 'Niet meer verbonden',
  },
  pending: { stop: 'Stop nog niet bevestigd', pause: 'Pauze nog niet bevestigd' },
  pendingExplained:
    'Dit apparaat stuurt niets meer naar {name}, en blijft proberen het aan de server door te geven. Laat Samen open tot dit bericht verdwijnt.',
  answer: {
    declined: '{name} zei nee. Er wordt niets gedeeld.',
    lapsed: 'Je ja verliep voordat {name} antwoordde. Er wordt niets gedeeld.',
  },
  remove: '{name} verwijderen',
  removeExplained:
    'Hiermee stopt al het delen met {name}, en verdwijnt die uit je lijst. Het logboek blijft in de veiligheidscheck. Om weer te delen is een nieuwe uitnodiging nodig.',
  removeConfirm: 'Verwijderen',
  block: '{name} blokkeren',
  blockExplained:
    'Hiermee verwijder je {name}, en werkt geen uitnodiging tussen jullie meer. Die ziet alleen dat je de verbinding beëindigde. Deblokkeren kan in de veiligheidscheck.',
  blockLimits:
    'Een blokkade geldt voor dit ene account. {name} kan een ander maken, en kan de blokkade raden als een link niet werkt.',
  cancelInvitations:
    '{count, plural, one {Mijn open uitnodiging intrekken} other {Mijn # open uitnodigingen intrekken}}',
  blockConfirm: 'Blokkeren',
};
