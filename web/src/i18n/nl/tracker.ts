import type { Messages } from '../messages.ts';

export const tracker: Messages['tracker'] = {
  title: 'Delen als Samen dicht is',
  endsSoon:
    'De sleutel van je tracker-app verloopt op {at}. Verleng je hem niet op die telefoon, dan verstuurt daarna alleen een open pagina nog.',
  alarm:
    'Je tracker-app stuurde een SOS op {at}. Samen geeft die aan niemand door. Heb je hulp nodig, bel dan het noodnummer of iemand die je vertrouwt.',
  dropped: 'Samen kon niet gebruiken wat je tracker-app het laatst stuurde.',
  meaning: {
    title: 'Wat dit betekent',
    closed:
      'Een tracker-app op je telefoon verstuurt je positie vanuit je zak. Het delen gaat dan door als Samen dicht is en het scherm vergrendeld.',
    noYes:
      'Het is geen ja. Mensen zien je alleen als je met het delen hebt ingestemd, en pauzeren en Stop werken zoals altijd. Samen vertelt hun niet dat je de app gebruikt.',
    keepsSending:
      'De app blijft naar deze server sturen tot je hem ook daar uitzet. Samen gooit weg wat niet gedeeld wordt, maar wie de server beheert zou het kunnen lezen.',
    ends: 'De sleutel werkt 30 dagen. Verwijderen, Alles stoppen, uitloggen op die telefoon of een nieuw wachtwoord beëindigt hem eerder.',
  },
  link: {
    title: 'OwnTracks of Traccar Client koppelen',
    intro: 'Doe dit op je eigen telefoon, die je bij je draagt. Beide apps zijn door anderen gemaakt.',
    submit: 'Tracker-app koppelen',
  },
  replace: {
    title: 'Opnieuw instellen',
    intro:
      'Samen kan een sleutel geen tweede keer tonen. Een nieuwe hoort bij dit apparaat, en de oude werkt dan niet meer.',
    submit: 'Nieuwe sleutel maken',
  },
  setUp: {
    title: 'De app instellen',
    once: 'Je sleutel is alleen te zien tot je dit scherm verlaat. Geef hem aan niemand: wie hem heeft, kan namens jou een positie sturen.',
    which: 'Welke app?',
    install: 'Installeer {app} uit de appwinkel van je telefoon.',
  },
  owntracks: {
    allowLink:
      'Zet in de instellingen, onder Remote Control, “Allow external configuration” aan. Oudere versies hebben die schakelaar niet. Daarna mag hij weer uit.',
    link: 'Open de instellink. Die vervangt de verbinding die OwnTracks nu heeft.',
    open: 'Openen in OwnTracks',
    byHand:
      'Negeert de app de link, open dan de verbindingsinstellingen, zet Mode op HTTP en vul dit in. Zet op een iPhone ook Authentication aan.',
    start:
      'Sta locatie altijd toe, verstuur een positie vanaf de kaart van de app, en kom hier terug. De modus Move verstuurt vaker en kost meer batterij.',
  },
  traccar: {
    link: 'Open de instellink. Die vervangt de server die Traccar Client nu heeft.',
    open: 'Openen in Traccar Client',
    byHand:
      'Negeert de app de link, vul dan dit in bij de instellingen. Wijzig eerst de server: standaard staat er een openbare demo, die je positie en sleutel zou krijgen.',
    start: 'Zet Continuous tracking aan, sta locatie altijd toe, tik op Send location, en kom hier terug.',
    noSos: 'De knop “Send SOS” waarschuwt via Samen niemand.',
    remoteStart:
      'Een link of een pushbericht kan deze app weer aanzetten. Alleen de sleutel hier verwijderen is definitief.',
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
    elsewhere:
      'Hij is op een ander apparaat gekoppeld, en alleen dat kan hem verlengen. Was jij dat niet, verwijder hem dan en wijzig je wachtwoord.',
    renew: 'Sleutel verlengen',
    renewed: 'Verlengd. In de app hoef je niets te wijzigen.',
    remove: 'Tracker verwijderen',
    removed:
      'Verwijderd. De app blijft naar deze server sturen tot je hem ook daar uitzet. Samen gooit dat allemaal weg.',
  },
};
