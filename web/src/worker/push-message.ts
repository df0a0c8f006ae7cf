interface PushMessage {
  title: string;
  body: string;
  path: string;
  tag: string;
}

function textOf(payload: unknown, field: keyof PushMessage): string {
  const value: unknown = Reflect.get(Object(payload), field);
  return typeof value === 'string' ? value : '';
}

/** Plain segments only, so that nothing can be read as another host. Anything else leads home. */
export function appPath(path: unknown): string {
  return typeof path === 'string' && /^(\/[\w-]+)+$/.test(path) ? path : '/';
}

/** Makes something to show of any payload: browsers end a subscription whose pushes show nothing. */
export function readPush(json: string): PushMessage {
  let payload: unknown;
  try {
    payload = JSON.parse(json);
  } catch {
    payload = null;
  }
  return {
    title: textOf(payload, 'title') || 'Samen',
    body: textOf(payload, 'body'),
    path: appPath(textOf(payload, 'path')),
    tag: textOf(payload, 'tag'),
  };
}
