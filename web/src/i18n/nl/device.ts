import type { Messages } from '../messages.ts';

export const device: Messages['device'] = {
  offline: 'Je bent offline. Deze pagina verstuurt niets, en wat je ziet kan verouderd zijn.',
  offlineTitle: 'Je bent offline',
  noAnswerTitle: 'Geen antwoord van de server',
  unknownState:
    'Samen weet nu niet wie je kan zien. Deze pagina verstuurt niets, maar wat je deelde kan nog aan staan.',
  keepsTrying: 'Samen blijft het proberen, en gaat vanzelf verder zodra het lukt.',
  updateReady: 'Er is een nieuwe versie.',
  update: 'Bijwerken',
  storageBlocked:
    'Deze browser laat Samen niets bewaren. Samen werkt voor dit bezoek, maar als je de pagina sluit of opnieuw laadt, ben je uitgelogd en stopt het delen niet. Sta cookies en sitegegevens toe voor deze site om ingelogd te blijven.',
  crashedTitle: 'Er ging iets mis',
  crashed: 'Deze pagina verstuurt je positie niet meer. Wat je deelde, kan nog aan staan.',
  crashedSignedOut: 'Deze pagina kon niet worden getoond. Controleer je verbinding en laad opnieuw.',
  clear: 'Gegevens wissen en opnieuw laden',
  clearKeeps:
    'Wissen zet Samen alleen op dit apparaat terug. Een bewaarde login blijft, net als een Stop die de server nog moet bereiken.',
  reloadWaits: 'Deze browser kon je Stop niet bewaren. Opnieuw laden wacht daarom tot de server die heeft bevestigd.',
  storageTitle: 'Deze browser bewaart niets',
};
