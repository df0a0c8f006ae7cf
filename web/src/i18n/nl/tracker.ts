import type { Messages } from '../messages.ts';

export const tracker: Messages['tracker'] = {
  title: 'Delen als Samen dicht is',
  endsSoon:
    'De sleutel van je tracker-app verloopt op {at}. Verleng je hem niet op die telefoon, dan verstuurt daarna alleen een open pagina nog.',
  sosUnheard:
    'Je SOS van {at} heeft niemand bereikt. Heb je hulp nodig, bel dan het noodnummer of iemand die je vertrouwt.',
  sosUnnotified:
    'Van je SOS van {at} kreeg niemand een melding: ze zien het pas als ze Samen openen. Heb je hulp nodig, bel dan het noodnummer.',
  dropped: 'Samen kon niet gebruiken wat je tracker-app het laatst stuurde.',
  meaning: {
    closed: 'Een tracker-app verstuurt je positie, ook vanuit je zak.',
    noYes: 'Mensen zien je alleen terwijl je deelt. Pauzeren en Stop blijven werken.',
    keepsSending:
      'Tot je hem uitzet, verstuurt hij altijd. Je versleuteling stopt: de beheerder van deze server zou je positie kunnen lezen.',
    lasts: 'De sleutel werkt 30 dagen.',
    lasting: 'De sleutel werkt tot {day}, en langer als je blijft delen.',
    details: 'Details',
    apps: 'Doe dit alleen op je eigen telefoon. De app is OwnTracks of Traccar Client, beide door anderen gemaakt.',
    unencrypted:
      'Een tracker-app kan niet versleutelen, dus je positie gaat naar iedereen zonder versleuteling, ook vanaf deze pagina. Je mensen kunnen dat zien. Verwijder de tracker om het weer aan te zetten.',
    untold: 'Koppelen is geen ja tegen iemand, en Samen vertelt het je mensen niet.',
    dropped: 'De app blijft sturen na een pauze of Stop. Samen gooit weg wat niet gedeeld wordt.',
    prolonged: 'Deel je zonder einddatum, dan verloopt de sleutel niet eerder: elk “Blijven delen” verlengt hem.',
    ends: 'Tracker verwijderen, Alles stoppen, uitloggen op deze telefoon of een nieuw wachtwoord beëindigt de sleutel meteen.',
  },
  offer: 'Ook delen als Samen dicht is?',
  link: 'Tracker-app koppelen',
  replace: {
    title: 'Opnieuw instellen',
    intro:
      'Samen kan een sleutel geen tweede keer tonen. Een nieuwe hoort bij dit apparaat, en de oude werkt dan niet meer.',
    submit: 'Nieuwe sleutel maken',
  },
  address: {
    title: 'Deze server is er niet klaar voor',
    loopback: 'Het adres van Samen werkt alleen op de computer waarop het draait. Een telefoon kan er dus niet bij.',
    plainHttp:
      'Het adres van Samen is niet versleuteld. OwnTracks op een iPhone weigert dat, en anderen zouden je positie onderweg kunnen lezen.',
    ownCertificate: 'Samen heeft hier zelf zijn certificaat gemaakt, en tracker-apps weigeren dat.',
    remedy: 'Vraag de beheerder om een HTTPS-adres met een vertrouwd certificaat. Houd Samen tot dan open om te delen.',
    operator:
      'Ben jij dat? Volg <code>docs/https.md</code> en start Samen met <code>--domain</code> of <code>--public-url</code>.',
    private:
      'Het adres van deze server werkt alleen op zijn eigen netwerk, en alleen als deze telefoon het certificaat vertrouwt.',
  },
  desktop: {
    title: 'Doe dit op je telefoon',
    why: 'Een tracker-app op de telefoon die je bij je draagt, verstuurt je positie vanuit je zak.',
    qrCode: 'QR-code van het adres van dit scherm',
    open: 'Scan de code, of open <url></url>',
    signIn: 'Log daar in en volg de stappen.',
  },
  homeScreen: {
    title: 'Eerst op het beginscherm',
    why: 'Anders logt Safari je uit.',
    add: 'Tik op <icon></icon> <b>Deel</b> en dan <b>Zet op beginscherm</b>.',
    open: 'Log daar in en ga verder.',
  },
  setUp: {
    title: 'Je app',
    which: 'App',
    install: 'Installeer hem.',
    link: 'Vervang zijn server door Samen.',
    open: 'Openen in {app}',
    allowLocation: 'Sta locatie toe: <b>{phone, select, iphone {Altijd} other {Altijd toestaan}}</b>.',
    waiting: 'Wachten op een positie…',
    help: 'Lukt het niet?',
    once: 'Je sleutel is alleen te zien tot je dit scherm verlaat. Geef hem aan niemand: wie hem heeft, kan namens jou een positie sturen.',
    done: 'Klaar',
  },
  owntracks: {
    allowLink:
      'Zet in {phone, select, iphone {Instellingen} other {Voorkeuren}} › Remote Control <b>Allow external configuration</b> aan.',
    start: 'Verstuur een positie vanaf zijn kaart.',
    byHand:
      'Negeert de app de link, open dan de verbindingsinstellingen, zet Mode op HTTP{phone, select, iphone {, zet Authentication aan} other {}} en vul dit in. Wis een eventuele encryptiesleutel.',
    more: 'Oudere versies hebben geen “Allow external configuration”, en daarna mag het weer uit. De modus Move verstuurt vaker en kost meer batterij.',
  },
  traccar: {
    start: 'Zet <b>Continuous tracking</b> aan.',
    caveats:
      'Zijn SOS stuurt ‘Bel me’ naar iedereen die je kan zien. Hij kan op afstand weer worden aangezet: alleen de sleutel verwijderen is definitief.',
    byHand:
      'Tik in de app op Send location. Negeerde hij de link, vul dan dit in bij de instellingen. Wijzig eerst de server: standaard staat er een openbare demo, die je positie en sleutel zou krijgen.',
  },
  copy: {
    action: 'Kopiëren',
    named: '{label} kopiëren',
    done: 'Gekopieerd',
    failed: 'Kopiëren lukte niet. Selecteer de tekst en kopieer hem zelf.',
  },
  outcome: {
    stored: 'De laatste positie is aangekomen en aanvaard.',
    not_shared: 'De laatste positie is aangekomen, en weggegooid omdat ze met niemand gedeeld werd.',
    clock_ahead: 'De laatste positie is weggegooid: haar tijd ligt in de toekomst.',
    too_old: 'De laatste positie is weggegooid: ze was te oud.',
    no_position: 'Het laatste bericht bevatte geen positie die Samen kan gebruiken.',
  },
  remedy: {
    clock_ahead:
      'Zet de datum en tijd van de telefoon op automatisch. Kloppen die, vraag dan wie deze server beheert om de klok ervan na te kijken.',
    too_old:
      'Dat is normaal vlak na een ja, of als de app een achterstand inhaalt. Blijft het zo, dan loopt de klok van de telefoon misschien achter: zet datum en tijd op automatisch.',
    no_position: 'Blijft het zo, sta de app dan altijd je precieze locatie toe, en verstuur er een positie mee.',
  },
  status: {
    title: 'Je tracker-app',
    neverUsed: 'Nog geen positie ontvangen.',
    lastUsed: 'Sleutel voor het laatst gebruikt: {at}.',
    counts: 'Hij telt mee: zolang het delen aan staat, gaat het door als Samen dicht is.',
    idle: 'Je positie wordt nu niet gedeeld, dus Samen gooit weg wat hij stuurt. Hij telt mee zodra je ja zegt op de telefoon die hem koppelde.',
    outranked: 'Hij telt nog niet mee: de telefoon die hem koppelde is niet het apparaat dat je positie verstuurt.',
    expires: 'De sleutel werkt tot {at}.',
    expiresLasting: 'De sleutel werkt tot {at}. Elk “Blijven delen” verlengt hem.',
    elsewhere:
      'Hij is op een ander apparaat gekoppeld, en alleen dat kan hem verlengen. Was jij dat niet, verwijder hem dan en wijzig je wachtwoord.',
    renew: 'Sleutel verlengen',
    renewed: 'Verlengd. In de app hoef je niets te wijzigen.',
    remove: 'Tracker verwijderen',
    removed:
      'Verwijderd. De app blijft naar deze server sturen tot je hem ook daar uitzet. Samen gooit dat allemaal weg.',
  },
};
