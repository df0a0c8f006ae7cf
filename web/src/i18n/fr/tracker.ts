import type { Messages } from '../messages.ts';

export const tracker: Messages['tracker'] = {
  title: 'Partager avec Samen fermé',
  endsSoon:
    'La clé de votre appli de suivi expire le {at}. Sans prolongation sur ce téléphone, seule une page ouverte enverra ensuite.',
  alarm:
    'Votre appli de suivi a envoyé un SOS le {at}. Samen ne le transmet à personne. Si vous avez besoin d’aide, appelez le numéro d’urgence ou une personne de confiance.',
  dropped: 'Samen n’a pas pu utiliser le dernier envoi de votre appli de suivi.',
  meaning: {
    title: 'Ce que cela signifie',
    closed:
      'Une appli de suivi sur votre téléphone envoie votre position depuis votre poche. Le partage continue alors avec Samen fermé et l’écran verrouillé.',
    noYes:
      'Ce n’est pas un oui. On ne vous voit que pendant un partage que vous avez accepté, et Pause et Stop fonctionnent comme avant. Samen ne dit à personne que vous l’utilisez.',
    keepsSending:
      'L’appli continue d’envoyer à ce serveur tant que vous ne l’y désactivez pas aussi. Samen jette ce qui n’est pas partagé, mais la personne qui gère le serveur pourrait le lire.',
    ends: 'Sa clé dure 30 jours. La retirer, Tout arrêter, se déconnecter sur ce téléphone ou changer de mot de passe y met fin plus tôt.',
  },
  link: {
    title: 'Lier OwnTracks ou Traccar Client',
    intro: 'Faites-le sur votre propre téléphone, celui que vous portez. Ces deux applis sont faites par des tiers.',
    submit: 'Lier une appli de suivi',
  },
  replace: {
    title: 'Configurer de nouveau',
    intro:
      'Samen ne peut pas afficher une clé deux fois. Une nouvelle clé appartient à cet appareil, et l’ancienne cesse de fonctionner.',
    submit: 'Créer une nouvelle clé',
  },
  setUp: {
    title: 'Configurer l’appli',
    once: 'Votre clé ne s’affiche que jusqu’à ce que vous quittiez cet écran. Ne la donnez à personne : elle permet d’envoyer une position en votre nom.',
    which: 'Quelle appli ?',
    install: 'Installez {app} depuis la boutique d’applis de votre téléphone.',
  },
  owntracks: {
    allowLink:
      'Dans ses réglages, sous Remote Control, activez « Allow external configuration ». Les anciennes versions n’ont pas ce réglage. Vous pourrez le désactiver ensuite.',
    link: 'Ouvrez le lien de configuration. Il remplace la connexion actuelle d’OwnTracks.',
    open: 'Ouvrir dans OwnTracks',
    byHand:
      'Si l’appli ignore le lien, ouvrez ses réglages de connexion, mettez Mode sur HTTP et saisissez ceci. Sur iPhone, activez aussi Authentication.',
    start:
      'Autorisez toujours la localisation, envoyez une position depuis la carte de l’appli, puis revenez ici. Le mode Move envoie plus souvent et use plus de batterie.',
  },
  traccar: {
    link: 'Ouvrez le lien de configuration. Il remplace le serveur actuel de Traccar Client.',
    open: 'Ouvrir dans Traccar Client',
    byHand:
      'Si l’appli ignore le lien, saisissez ceci dans ses réglages. Changez d’abord le serveur : celui d’origine est une démo publique, qui recevrait votre position et votre clé.',
    start: 'Activez Continuous tracking, autorisez toujours la localisation, touchez Send location, puis revenez ici.',
    noSos: 'Son bouton « Send SOS » n’alerte personne par Samen.',
    remoteStart: 'Un lien ou un message push peut réactiver cette appli. Seul le retrait de sa clé ici est définitif.',
  },
  copy: {
    action: 'Copier',
    named: 'Copier {label}',
    done: 'Copié',
    failed: 'La copie a échoué. Sélectionnez le texte et copiez-le vous-même.',
  },
  outcome: {
    stored: 'Sa dernière position est arrivée et a été acceptée.',
    not_shared: 'Sa dernière position est arrivée, et a été jetée car elle n’était partagée avec personne.',
    clock_ahead: 'Sa dernière position a été jetée : elle est datée dans le futur.',
    too_old: 'Sa dernière position a été jetée car elle était trop ancienne.',
    no_position: 'Son dernier message ne contenait aucune position utilisable par Samen.',
  },
  remedy: {
    clock_ahead:
      'Réglez la date et l’heure du téléphone sur automatique. Si elles sont justes, demandez à la personne qui gère ce serveur d’en vérifier l’horloge.',
    too_old:
      'C’est normal juste après un oui, ou quand l’appli rattrape son retard. Si cela dure, l’horloge du téléphone retarde peut-être : réglez la date et l’heure sur automatique.',
    no_position: 'Si cela dure, autorisez toujours la localisation précise pour l’appli, puis envoyez une position.',
  },
  status: {
    title: 'Votre appli de suivi',
    neverUsed: 'Aucune position reçue pour l’instant.',
    lastUsed: 'Dernière utilisation de la clé : {at}.',
    counts: 'Elle compte : tant qu’un partage est actif, il continue avec Samen fermé.',
    idle: 'Votre position n’est pas partagée, donc Samen jette ce qu’elle envoie. Elle compte dès que vous dites oui sur le téléphone qui l’a liée.',
    outranked: 'Elle ne compte pas encore : le téléphone qui l’a liée n’est pas celui qui envoie votre position.',
    expires: 'Fin de validité de la clé : {at}.',
    elsewhere:
      'Elle a été liée sur un autre appareil, qui seul peut la prolonger. Si ce n’était pas vous, retirez-la et changez votre mot de passe.',
    renew: 'Prolonger la clé',
    renewed: 'Prolongée. Rien à changer dans l’appli.',
    remove: 'Retirer l’appli',
    removed:
      'Retirée. L’appli continue d’envoyer à ce serveur tant que vous ne l’y désactivez pas aussi. Samen jette tout.',
  },
};
