import type { Messages } from '../messages.ts';

export const people: Messages['people'] = {
  emptyTitle: 'Personne pour l’instant',
  empty: 'Samen n’a pas de recherche. On n’entre en contact que par une invitation, envoyée ou reçue.',
  state: {
    both: 'Vous vous voyez',
    mine: 'Vous voit ; vous ne voyez pas sa position',
    theirs: 'Vous voyez sa position ; ne vous voit pas',
    pausedByMe: 'Mis en pause par vous',
    pausedByPartner: 'Mis en pause par l’autre',
    asked: 'Attend votre réponse',
    waiting: 'En attente de sa réponse',
    idle: 'Aucun partage',
    unpaired: 'Plus en contact',
  },
  pending: { stop: 'Arrêt pas encore confirmé', pause: 'Pause pas encore confirmée' },
  pendingExplained:
    'Cet appareil n’envoie plus rien à {name}, et continue d’essayer de prévenir le serveur. Gardez Samen ouvert jusqu’à ce que ce message disparaisse.',
  remove: 'Retirer {name}',
  removeExplained:
    'Cela met fin à tout partage avec {name}. Vous gardez tous les deux le journal. Pour partager de nouveau, il faudra une nouvelle invitation.',
  removeConfirm: 'Retirer',
};
