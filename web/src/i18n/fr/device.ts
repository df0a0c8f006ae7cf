import type { Messages } from '../messages.ts';

export const device: Messages['device'] = {
  offline: 'Vous êtes hors ligne. Cette page n’envoie rien, et ce que vous voyez n’est peut-être plus à jour.',
  offlineTitle: 'Vous êtes hors ligne',
  noAnswerTitle: 'Le serveur ne répond pas',
  unknownState:
    'Samen ne peut pas savoir qui vous voit en ce moment. Cette page n’envoie rien, mais vos partages sont peut-être encore actifs.',
  keepsTrying: 'Samen continue d’essayer, et reprendra tout seul dès que possible.',
  updateReady: 'Une nouvelle version est prête.',
  update: 'Mettre à jour',
  storageBlocked:
    'Ce navigateur ne laisse rien enregistrer à Samen. Samen fonctionne pour cette visite, mais fermer ou recharger la page vous déconnecte, sans arrêter un partage. Pour garder votre connexion, autorisez les cookies et les données de ce site.',
  crashedTitle: 'Un problème est survenu',
  crashed: 'Cette page n’envoie plus votre position. Vos partages sont peut-être encore actifs.',
  crashedSignedOut: 'Cette page n’a pas pu s’afficher. Vérifiez votre connexion et rechargez.',
  clear: 'Effacer les données et recharger',
  clearKeeps:
    'L’effacement ne réinitialise Samen que sur cet appareil. Il conserve une connexion enregistrée, et tout Stop qui doit encore parvenir au serveur.',
  reloadWaits:
    'Ce navigateur n’a pas pu enregistrer votre Stop. Le rechargement attend donc que le serveur l’ait confirmé.',
  storageTitle: 'Ce navigateur ne conserve rien',
};
