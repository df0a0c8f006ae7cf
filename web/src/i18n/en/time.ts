export const time = {
  seconds: '{count, number} s',
  minutes: '{count, number} min',
  hours: '{count, plural, one {# hour} other {# hours}}',
  hoursMinutes: '{count, number} h {rest, number} min',
  days: '{count, plural, one {# day} other {# days}}',
  daysHours: '{count, plural, one {# day} other {# days}} {rest, number} h',
} as const;
