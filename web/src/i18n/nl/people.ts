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
    unpaired: 'Niet meer verbonden',
  },
  pending: { stop: 'Stop nog niet bevestigd', pause: 'Pauze nog niet bevestigd' },
  pendingExplained:
    'Dit apparaat stuurt niets meer naar {name}, en blijft proberen het aan de server door te geven. Laat Samen open tot dit bericht verdwijnt.',
  remove: '{name} verwijderen',
  removeExplained:
    'Hiermee stopt al het delen met {name}. Jullie houden allebei het logboek. Om weer te delen is een nieuwe uitnodiging nodig.',
  removeConfirm: 'Verwijderen',
};
