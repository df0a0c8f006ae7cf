import type { Messages } from '../messages.ts';

export const encryption: Messages['encryption'] = {
  title: 'Chiffrement',
  open: 'À propos de votre chiffrement',
  problem: {
    needsKey: 'Cet appareil n’est pas prêt pour le chiffrement',
    tooManyDevices: 'Vous utilisez trop d’appareils avec {name}',
    newDevice: '{name} a un nouvel appareil',
    partnerReadable: '{name} envoie maintenant sans chiffrement',
    refused: 'Une position de {name} n’a pas pu être vérifiée',
    partnerCannotSeal: '{name} ne reçoit pas votre position',
    waitingForPartner: '{name} doit encore ouvrir Samen',
    waitingForTrust: '{name} doit encore accepter cet appareil',
    newOwnDevice: 'Un autre appareil est connecté à votre compte',
  },
  help: {
    needsKey: 'Il est nouveau, ou ses données ont été effacées. Vos proches verront un nouvel appareil.',
    tooManyDevices: 'Déconnectez les anciens dans le contrôle de sécurité, puis réessayez.',
    newDevice: 'Il ne reçoit et ne montre rien sans votre accord. En cas de doute, demandez à {name}.',
    partnerReadable: 'C’est masqué, car le serveur a pu l’inventer. En cas de doute, demandez à {name}.',
    refused: 'Samen ne l’affiche pas. Si cela dure, comparez vos codes de sécurité.',
    partnerCannotSeal: 'Son appli ne gère pas le chiffrement. Demandez une mise à jour.',
    waitingForPartner: 'D’ici là, rien ne peut être chiffré pour cette personne.',
    waitingForTrust: 'Un geste suffit dans son Samen. D’ici là, aucune position ne s’affiche ici entre vous.',
    newOwnDevice:
      'S’il est à vous, il peut ouvrir vos rendez-vous. Sinon, déconnectez-le dans le contrôle de sécurité.',
  },
  action: {
    needsKey: 'Utiliser cet appareil',
    tooManyDevices: 'Réessayer',
    newDevice: 'Accepter l’appareil',
    partnerReadable: 'Afficher quand même',
    refused: 'Code de sécurité',
    partnerCannotSeal: 'Autres options',
    newOwnDevice: 'Il est à moi',
  },
  unavailable: {
    text: 'Le chiffrement ne fonctionne pas sur cette page',
    insecure: 'Il faut une adresse en https://. Demandez-en une à qui gère ce serveur.',
    notLoaded: 'Une partie de Samen n’a pas été chargée. Vérifiez votre connexion et rechargez.',
  },
  unsaved: {
    text: 'Ce navigateur ne retient pas cet appareil',
    hint: 'À chaque rechargement, vos proches doivent l’accepter à nouveau. Autorisez les données de site.',
  },
  offer: {
    text: 'Chiffrer votre position ?',
    hint: 'Elle arrive alors illisible au serveur. Le partage continue.',
  },
  clocksDiffer:
    'Cette position est peut-être ancienne, ou une horloge est fausse. Vérifiez que votre téléphone et celui de {name} règlent l’heure automatiquement.',
  mine: {
    sealed: 'Votre position est envoyée chiffrée à {name}.',
    readable: 'Votre position est envoyée sans chiffrement à {name}.',
    waiting: 'Votre position n’est pas envoyée à {name} pour le moment.',
    unknown: 'Votre position n’a pas encore été envoyée à {name}.',
  },
  theirs: {
    sealed: 'La position de {name} arrive chiffrée.',
    readable: 'La position de {name} arrive sans chiffrement.',
    unknown: 'Aucune position de {name} n’est encore arrivée.',
  },
  code: 'Code de sécurité avec {name}',
  codeExplained:
    'Comparez-le en personne ou par téléphone, puis après chaque nouvel appareil. S’il est identique, aucun autre appareil ne vous lit en ce moment. Il diffère tant qu’un appareil attend d’être accepté.',
  mode: {
    sealed:
      'Les positions et points de rendez-vous de cet appareil sont chiffrés pour les personnes avec qui vous partagez.',
    readable: 'Votre position est envoyée sans chiffrement, à tout le monde. Qui gère ce serveur peut la lire.',
  },
  off: {
    why: 'Les positions chiffrées ne s’ouvrent pas chez {names}. Le mieux est d’y mettre Samen à jour. Demandez d’abord : un serveur malhonnête pourrait le simuler.',
    means:
      'Vous pouvez aussi désactiver le chiffrement. Cela vaut pour tous vos partages, et qui gère ce serveur peut alors lire votre position.',
    confirm: 'Désactiver pour tous',
  },
  on: {
    tracker: 'Une appli de suivi ne peut pas chiffrer. Activer le chiffrement retire la vôtre.',
    leftOut: 'Aucune position n’irait à {names} avant l’ouverture d’un Samen à jour.',
    confirm: 'Activer le chiffrement',
  },
  remains:
    'Le serveur sait toujours qui partage avec qui, et quand chacun regarde et envoie. Qui le gère pourrait aussi modifier cette appli.',
};
