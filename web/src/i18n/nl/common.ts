import type { Messages } from '../messages.ts';

export const common: Messages['common'] = {
  appName: 'Samen',
  loading: 'Laden…',
  back: 'Terug',
  language: 'Taal',
  show: 'Toon',
  hide: 'Verberg',
  cancel: 'Annuleren',
  tryAgain: 'Opnieuw proberen',
  home: 'Je mensen',
  deletedPerson: 'Een verwijderd account',
  notFoundTitle: 'Hier is niets',
  notFound: 'Deze pagina bestaat niet, of hoort bij een ander account.',
  screenFailed: 'Dit scherm kon niet worden getoond. Controleer je verbinding. Stop werkt nog.',
  reload: 'Opnieuw laden',
  outOfDate: 'Samen kan de server niet bereiken. Wat je ziet, kan verouderd zijn.',
  close: 'Sluiten',
};
