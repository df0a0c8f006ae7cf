import type { Messages } from '../messages.ts';

export const common: Messages['common'] = {
  appName: 'Samen',
  loading: 'Laden…',
  back: 'Terug',
  language: 'Taal',
  cancel: 'Annuleren',
  tryAgain: 'Opnieuw proberen',
  home: 'Je mensen',
  deletedPerson: 'Een verwijderd account',
  notFoundTitle: 'Hier is niets',
  notFound: 'Deze pagina bestaat niet, of hoort bij een ander account.',
  startFailed: 'Samen kon niet starten. Controleer je verbinding en laad deze pagina opnieuw.',
  crashed: 'Er ging iets mis, en deze pagina verstuurt je positie niet meer. Wat je deelt, staat nog aan.',
  screenFailed: 'Dit scherm kon niet worden getoond. Controleer je verbinding. Stop werkt nog.',
  reload: 'Opnieuw laden',
  outOfDate: 'Samen kan de server niet bereiken. Wat je ziet, kan verouderd zijn.',
};
