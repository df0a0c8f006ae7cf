import type { Messages } from '../messages.ts';

export const tracker: Messages['tracker'] = {
  title: 'Partager avec Samen fermé',
  endsSoon:
    'La clé de votre appli de suivi expire le {at}. Sans prolongation sur ce téléphone, seule une page ouverte enverra ensuite.',
  sosUnheard:
    'Votre SOS du {at} n’a atteint personne. Si vous avez besoin d’aide, appelez le numéro d’urgence ou une personne de confiance.',
  sosUnnotified:
    'Personne n’a été notifié de votre SOS du {at} : il ne s’affiche qu’en ouvrant Samen. Si vous avez besoin d’aide, appelez le numéro d’urgence.',
  dropped: 'Samen n’a pas pu utiliser le dernier envoi de votre appli de suivi.',
  meaning: {
    closed: 'Une appli de suivi envoie votre position, même depuis votre poche.',
    noYes: 'On ne vous voit que pendant un partage. Pause et Stop fonctionnent toujours.',
    keepsSending:
      'Elle envoie tant que vous ne la désactivez pas. Votre chiffrement cesse : qui gère ce serveur pourrait lire votre position.',
    lasts: 'Sa clé dure 30 jours.',
    lasting: 'Sa clé dure jusqu’au {day}, et plus si vous continuez à partager.',
    details: 'Détails',
    apps: 'Ne le faites que sur votre propre téléphone. L’appli est OwnTracks ou Traccar Client, faites par des tiers.',
    unencrypted:
      'Une appli de suivi ne peut pas chiffrer. Votre position va donc à tout le monde sans chiffrement, même depuis cette page. Vos proches peuvent le voir. Retirez l’appli pour le réactiver.',
    untold: 'La lier n’est un oui à personne, et Samen ne le dit pas à vos proches.',
    dropped: 'L’appli continue d’envoyer après Pause ou Stop. Samen jette ce qui n’est pas partagé.',
    prolonged: 'Si vous partagez sans date de fin, la clé n’expire pas avant : chaque « Continuer » la prolonge.',
    ends: 'Retirer l’appli, Tout arrêter, se déconnecter sur ce téléphone ou changer de mot de passe met aussitôt fin à la clé.',
  },
  offer: 'Partager aussi quand Samen est fermé ?',
  link: 'Lier une appli de suivi',
  replace: {
    title: 'Configurer de nouveau',
    intro:
      'Samen ne peut pas afficher une clé deux fois. Une nouvelle clé appartient à cet appareil, et l’ancienne cesse de fonctionner.',
    submit: 'Créer une nouvelle clé',
  },
  address: {
    title: 'Ce serveur n’est pas prêt pour cela',
    loopback:
      'L’adresse de Samen ne fonctionne que sur l’ordinateur où il tourne. Un téléphone ne peut pas l’atteindre.',
    plainHttp:
      'L’adresse de Samen n’est pas chiffrée. OwnTracks sur iPhone la refuse, et d’autres pourraient lire votre position en chemin.',
    ownCertificate: 'Samen a créé ici son propre certificat, et les applis de suivi le refusent.',
    remedy:
      'Demandez à qui le gère une adresse HTTPS avec un certificat reconnu. D’ici là, gardez Samen ouvert pour partager.',
    operator:
      'Si c’est vous : suivez <code>docs/https.md</code> et lancez Samen avec <code>--domain</code> ou <code>--public-url</code>.',
    private:
      'L’adresse de ce serveur ne fonctionne que sur son propre réseau, et seulement si ce téléphone reconnaît son certificat.',
  },
  desktop: {
    title: 'Faites-le sur votre téléphone',
    why: 'Une appli de suivi, sur le téléphone que vous portez, envoie votre position depuis votre poche.',
    qrCode: 'Code QR de l’adresse de cet écran',
    open: 'Scannez le code, ou ouvrez <url></url>',
    signIn: 'Connectez-vous, puis suivez les étapes.',
  },
  homeScreen: {
    title: 'D’abord l’écran d’accueil',
    why: 'Sinon, Safari vous déconnecte.',
    add: 'Touchez <icon></icon> <b>Partager</b>, puis <b>Sur l’écran d’accueil</b>.',
    open: 'Connectez-vous de là, et continuez.',
  },
  setUp: {
    title: 'Votre appli',
    which: 'Appli',
    install: 'Installez-la.',
    link: 'Remplacez son serveur par Samen.',
    open: 'Ouvrir dans {app}',
    allowLocation: 'Autorisez la position : <b>{phone, select, iphone {Toujours} other {Toujours autoriser}}</b>.',
    waiting: 'En attente d’une position…',
    help: 'Ça ne marche pas ?',
    once: 'Votre clé ne s’affiche que jusqu’à ce que vous quittiez cet écran. Ne la donnez à personne : elle permet d’envoyer une position en votre nom.',
    done: 'Terminé',
  },
  owntracks: {
    allowLink:
      'Dans {phone, select, iphone {Réglages} other {Préférences}} › Remote Control, activez <b>Allow external configuration</b>.',
    start: 'Envoyez une position depuis sa carte.',
    byHand:
      'Si l’appli ignore le lien, ouvrez ses réglages de connexion, mettez Mode sur HTTP{phone, select, iphone {, activez Authentication} other {}} et saisissez ceci. Effacez toute clé de chiffrement.',
    more: 'Les anciennes versions n’ont pas « Allow external configuration », et vous pourrez le désactiver ensuite. Le mode Move envoie plus souvent et use plus de batterie.',
  },
  traccar: {
    start: 'Activez <b>Continuous tracking</b>.',
    caveats:
      'Son SOS envoie « Appelez-moi » à tous ceux qui peuvent vous voir. Elle peut être réactivée à distance : seul le retrait de sa clé est définitif.',
    byHand:
      'Touchez Send location dans l’appli. Si elle a ignoré le lien, saisissez ceci dans ses réglages. Changez d’abord le serveur : celui d’origine est une démo publique, qui recevrait votre position et votre clé.',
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
    expiresLasting: 'Fin de validité de la clé : {at}. Chaque « Continuer » la prolonge.',
    elsewhere:
      'Elle a été liée sur un autre appareil, qui seul peut la prolonger. Si ce n’était pas vous, retirez-la et changez votre mot de passe.',
    renew: 'Prolonger la clé',
    renewed: 'Prolongée. Rien à changer dans l’appli.',
    remove: 'Retirer l’appli',
    removed:
      'Retirée. L’appli continue d’envoyer à ce serveur tant que vous ne l’y désactivez pas aussi. Samen jette tout.',
  },
};
