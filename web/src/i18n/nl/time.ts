import type { Messages } from '../messages.ts';

export const time: Messages['time'] = {
  seconds: '{count, number} s',
  minutes: '{count, number} min',
  hours: '{count, number} uur',
  hoursMinutes: '{count, number} u {rest, number} min',
  days: '{count, plural, one {# dag} other {# dagen}}',
  daysHours: '{count, plural, one {# dag} other {# dagen}} {rest, number} u',
  for: 'voor {duration}',
  lasting: 'tot een van jullie stopt',
};
