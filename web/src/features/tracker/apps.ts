export const STORE_NAMES = { iphone: 'App Store', android: 'Google Play' } as const;

export const APPS = {
  owntracks: {
    name: 'OwnTracks',
    stores: {
      iphone: 'https://apps.apple.com/app/owntracks/id692424691',
      android: 'https://play.google.com/store/apps/details?id=org.owntracks.android',
    },
    setUpLink: ownTracksLink,
  },
  traccar: {
    name: 'Traccar Client',
    stores: {
      iphone: 'https://apps.apple.com/app/traccar-client/id843156974',
      android: 'https://play.google.com/store/apps/details?id=org.traccar.client',
    },
    setUpLink: traccarLink,
  },
} as const;

export type TrackerApp = keyof typeof APPS;

/** OwnTracks wants one. The server reads only the password. */
export const OWNTRACKS_USERNAME = 'samen';

const OWNTRACKS_HTTP_MODE = 3;
/** How often Traccar Client reports from a phone that lies still. */
const TRACCAR_HEARTBEAT_S = 300;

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
    // Commands would let the server read all of the app's settings.
    cmd: false,
    extendedData: false,
    // With any other distance, a phone that lies still reports nothing.
    locatorDisplacement: 0,
    // A key from an earlier set-up would stay, and the server could read no post.
    encryptionKey: '',
  };
  return `owntracks:///config?inline=${encodeURIComponent(btoa(JSON.stringify(configuration)))}`;
}

/** Leaves tracking switched off: starting it is for whoever holds the phone. */
export function traccarLink(url: string, key: string): string {
  const settings = new URLSearchParams({ url, id: key, heartbeat: String(TRACCAR_HEARTBEAT_S) });
  return `org.traccar.client://config?${settings.toString()}`;
}
