import type { Messages } from '../messages.ts';

export const encryption: Messages['encryption'] = {
  title: 'Versleuteling',
  open: 'Over je versleuteling',
  problem: {
    needsKey: 'Dit apparaat is niet klaar voor versleuteling',
    tooManyDevices: 'Je gebruikt te veel apparaten met {name}',
    newDevice: '{name} heeft een nieuw apparaat',
    partnerReadable: '{name} verstuurt nu zonder versleuteling',
    refused: 'Een positie van {name} was niet te controleren',
    partnerCannotSeal: '{name} krijgt je positie niet',
    waitingForPartner: 'Wachten tot {name} Samen opent',
    waitingForTrust: 'Wachten tot {name} dit apparaat accepteert',
    newOwnDevice: 'Een ander apparaat is ingelogd als jij',
  },
  help: {
    needsKey: 'Het is nieuw, of de gegevens zijn gewist. Je mensen zien een nieuw apparaat.',
    tooManyDevices: 'Log oude uit in de Veiligheidscheck, en probeer het opnieuw.',
    newDevice: 'Het krijgt en toont niets tot je accepteert. Twijfel je, vraag het {name}.',
    partnerReadable: 'Het blijft verborgen: de server kan het verzonnen hebben. Twijfel je, vraag het {name}.',
    refused: 'Samen toont die niet. Blijft dit zo, vergelijk dan jullie veiligheidscodes.',
    partnerCannotSeal: 'Diens app kan niet versleutelen. Vraag om die bij te werken.',
    waitingForPartner: 'Tot dan kan er niets voor die persoon versleuteld worden.',
    waitingForTrust: 'Dat is daar één tik in Samen. Tot dan zien jullie hier geen positie van elkaar.',
    newOwnDevice:
      'Is het van jou, dan kan het je ontmoetingspunten openen. Zo niet, log het uit in de Veiligheidscheck.',
  },
  action: {
    needsKey: 'Dit apparaat gebruiken',
    tooManyDevices: 'Opnieuw proberen',
    newDevice: 'Apparaat accepteren',
    partnerReadable: 'Toch tonen',
    refused: 'Veiligheidscode',
    partnerCannotSeal: 'Andere opties',
    newOwnDevice: 'Het is van mij',
  },
  unavailable: {
    text: 'Versleuteling werkt niet op deze pagina',
    insecure: 'Daarvoor is een https://-adres nodig. Vraag de beheerder van deze server erom.',
    notLoaded: 'Een deel van Samen is niet geladen. Controleer je verbinding en laad opnieuw.',
  },
  unsaved: {
    text: 'Deze browser onthoudt dit apparaat niet',
    hint: 'Na elk herladen moeten je mensen het opnieuw accepteren. Sta sitegegevens toe.',
  },
  offer: {
    text: 'Je positie versleutelen?',
    hint: 'Dan komt die onleesbaar bij de server. Het delen gaat door.',
  },
  clocksDiffer:
    'Deze positie is misschien oud, of een klok staat verkeerd. Kijk of jouw telefoon en die van {name} de tijd automatisch instellen.',
  mine: {
    sealed: 'Je positie gaat versleuteld naar {name}.',
    readable: 'Je positie gaat zonder versleuteling naar {name}.',
    waiting: 'Er gaat nu geen positie van jou naar {name}.',
    unknown: 'Er is nog geen positie van jou naar {name} gegaan.',
  },
  theirs: {
    sealed: 'De positie van {name} komt versleuteld.',
    readable: 'De positie van {name} komt zonder versleuteling.',
    unknown: 'Er is nog geen positie van {name} gekomen.',
  },
  code: 'Veiligheidscode met {name}',
  codeExplained:
    'Vergelijk die ter plekke of aan de telefoon, en opnieuw na een nieuw apparaat. Is hij gelijk, dan leest nu geen ander apparaat mee. Hij verschilt zolang een apparaat op acceptatie wacht.',
  mode: {
    sealed: 'Posities en ontmoetingspunten van dit apparaat zijn versleuteld voor de mensen met wie je deelt.',
    readable: 'Je positie gaat zonder versleuteling, naar iedereen. Wie deze server beheert, kan die lezen.',
  },
  off: {
    why: 'Versleutelde posities openen lukt niet bij {names}. Het beste is dat Samen daar wordt bijgewerkt. Vraag het eerst na: een oneerlijke server kan dit veinzen.',
    means:
      'Je kunt versleuteling ook uitzetten. Dat geldt voor iedereen met wie je deelt, en wie deze server beheert, kan je positie dan lezen.',
    confirm: 'Voor iedereen uitzetten',
  },
  on: {
    tracker: 'Een tracker-app kan niet versleutelen. Versleuteling aanzetten verwijdert de jouwe.',
    leftOut: 'Er gaat dan geen positie naar {names}, tot daar een bijgewerkte Samen opengaat.',
    confirm: 'Versleuteling aanzetten',
  },
  remains:
    'De server weet nog wel wie met wie deelt, en wanneer ze kijken en versturen. De beheerder zou ook deze app kunnen veranderen.',
};
