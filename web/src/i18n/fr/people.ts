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
    declined: 'A dit non',
    lapsed: 'N’a pas répondu à temps',
    unpaired: 'Plus en contact',
  },
  pending: { stop: 'Arrêt pas encore confirmé', pause: 'Pause pas encore confirmée' },
  pendingExplained:
    'Cet appareil n’envoie plus rien à {name}, et continue d’essayer de prévenir le serveur. Gardez Samen ouvert jusqu’à ce que ce message disparaisse.',
  answer: {
    declined: '{name} a dit non. Rien n’est partagé.',
    lapsed: 'Votre oui a expiré avant que {name} réponde. Rien n’est partagé.',
  },
  remove: 'Retirer {name}',
  removeExplained:
    'Cela met fin à tout partage avec {name}, qui disparaît de votre liste. Le journal reste dans le contrôle de sécurité. Pour partager de nouveau, il faudra une nouvelle invitation.',
  removeConfirm: 'Retirer',
  block: 'Bloquer {name}',
  blockExplained:
    'Cela retire {name}, et aucune invitation ne marchera plus entre vous. Cette personne voit seulement que vous avez mis fin au contact. Vous pouvez débloquer dans le contrôle de sécurité.',
  blockLimits:
    'Un blocage ne vaut que pour ce compte. {name} peut en créer un autre, et deviner le blocage si un lien ne marche pas.',
  cancelInvitations:
    '{count, plural, one {Annuler mon invitation en cours} other {Annuler mes # invitations en cours}}',
  blockConfirm: 'Bloquer',
};
