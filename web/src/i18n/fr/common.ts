import type { Messages } from '../messages.ts';

export const common: Messages['common'] = {
  appName: 'Samen',
  loading: 'Chargement…',
  back: 'Retour',
  language: 'Langue',
  show: 'Afficher',
  hide: 'Masquer',
  cancel: 'Annuler',
  tryAgain: 'Réessayer',
  home: 'Vos proches',
  deletedPerson: 'Un compte supprimé',
  notFoundTitle: 'Il n’y a rien ici',
  notFound: 'Cette page n’existe pas, ou appartient à un autre compte.',
  screenFailed: 'Cet écran n’a pas pu s’afficher. Vérifiez votre connexion. Stop fonctionne toujours.',
  reload: 'Recharger',
  outOfDate: 'Samen ne parvient pas à joindre son serveur. Ce que vous voyez n’est peut-être plus à jour.',
  close: 'Fermer',
};
