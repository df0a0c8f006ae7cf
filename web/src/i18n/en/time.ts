export const time = {
  seconds: '{count, number} s',
  minutes: '{count, number} min',
  hours: '{count, plural, one {# hour} other {# hours}}',
  hoursMinutes: '{count, number} h {rest, number} min',
  days: '{count, plural, one {# day} other {# days}}',
  daysHours: '{count, plural, one {# day} other {# days}} {rest, number} h',
  for: 'for {duration}',
  lasting: 'until one of you stops',
} as const;
