import type { Messages } from '../messages.ts';

export const common: Messages['common'] = {
  appName: 'Samen',
  loading: 'Chargement…',
  back: 'Retour',
  language: 'Langue',
  cancel: 'Annuler',
  tryAgain: 'Réessayer',
  home: 'Vos proches',
  deletedPerson: 'Un compte supprimé',
  notFoundTitle: 'Il n’y a rien ici',
  notFound: 'Cette page n’existe pas, ou appartient à un autre compte.',
  startFailed: 'Samen n’a pas pu démarrer. Vérifiez votre connexion et rechargez cette page.',
  crashed: 'Un problème est survenu, et cette page n’envoie plus votre position. Vos partages restent actifs.',
  screenFailed: 'Cet écran n’a pas pu s’afficher. Vérifiez votre connexion. Stop fonctionne toujours.',
  reload: 'Recharger',
  outOfDate: 'Samen ne parvient pas à joindre son serveur. Ce que vous voyez n’est peut-être plus à jour.',
};
