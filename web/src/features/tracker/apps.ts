export const APP_NAMES = { owntracks: 'OwnTracks', traccar: 'Traccar Client' } as const;

export type TrackerApp = keyof typeof APP_NAMES;

/** OwnTracks wants one. The server reads only the password. */
export const OWNTRACKS_USERNAME = 'samen';

const OWNTRACKS_HTTP_MODE = 3;

export function trackUrl(serverUrl: string): string {
  return `${serverUrl.replace(/\/+$/, '')}/functions/v1/track`;
}

/** Never `locked`: whoever holds the phone must be able to change or switch off the app. */
export function ownTracksLink(url: string, key: string): string {
  const configuration = {
    _type: 'configuration',
    mode: OWNTRACKS_HTTP_MODE,
    url: new URL(url).href,
    auth: true,
    username: OWNTRACKS_USERNAME,
    password: key,
    cmd: false,
    extendedData: false,
  };
  return `owntracks:///config?inline=${encodeURIComponent(btoa(JSON.stringify(configuration)))}`;
}
