import type { Messages } from '../messages.ts';

export const time: Messages['time'] = {
  seconds: '{count, number} s',
  minutes: '{count, number} min',
  hours: '{count, plural, one {# heure} other {# heures}}',
  hoursMinutes: '{count, number} h {rest, number} min',
  days: '{count, plural, one {# jour} other {# jours}}',
  daysHours: '{count, plural, one {# jour} other {# jours}} {rest, number} h',
  for: 'pendant {duration}',
  lasting: 'jusqu’à ce que l’un de vous arrête',
};
