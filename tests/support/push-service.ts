import { createDecipheriv, createECDH, type ECDH, hkdfSync, randomBytes, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { importJWK, jwtVerify } from 'jose';

type Push = { title: string; body: string; path: string; tag: string };

/** RFC 8291, written out here so that the test shares no code with the library that encrypts. */
function decrypt(message: Buffer, receiver: ECDH, auth: Buffer) {
  const [salt, senderKey, sealed] = [message.subarray(0, 16), message.subarray(21, 86), message.subarray(86)];
  const derive = (secret: Buffer, seed: Buffer, info: Buffer | string, length: number) =>
    Buffer.from(hkdfSync('sha256', secret, seed, info, length));
  const info = Buffer.concat([Buffer.from('WebPush: info\0'), receiver.getPublicKey(), senderKey]);
  const secret = derive(receiver.computeSecret(senderKey), auth, info, 32);
  const decipher = createDecipheriv(
    'aes-128-gcm',
    derive(secret, salt, 'Content-Encoding: aes128gcm\0', 16),
    derive(secret, salt, 'Content-Encoding: nonce\0', 12),
  ).setAuthTag(sealed.subarray(-16));
  const padded = Buffer.concat([decipher.update(sealed.subarray(0, -16)), decipher.final()]);
  return JSON.parse(padded.subarray(0, padded.lastIndexOf(2)).toString()) as Push;
}

/** RFC 8292. Returns the public key that signed. */
async function verifyVapid(authorization: string, audience: string) {
  const [, token, key] = /^vapid t=(\S+), k=(\S+)$/.exec(authorization)!;
  const point = Buffer.from(key!, 'base64url');
  const [x, y] = [point.subarray(1, 33), point.subarray(33)].map((half) => half.toString('base64url'));
  await jwtVerify(token!, await importJWK({ kty: 'EC', crv: 'P-256', x, y }, 'ES256'), { audience });
  return key!;
}

function createDevice(origin: string) {
  const receiver = createECDH('prime256v1');
  const auth = randomBytes(16);
  const device = {
    /** The arguments of `subscribe_push`. */
    subscription: {
      endpoint: `${origin}/send/${randomUUID()}`,
      p256dh: receiver.generateKeys('base64url'),
      auth: auth.toString('base64url'),
    },
    /** What the service answers for this device. Only a 201 delivers. */
    status: 201,
    /** The service answers once this has settled. */
    hold: Promise.resolve(),
    tries: 0,
    signedBy: '',
    pushes: [] as Push[],
    read: (message: Buffer) => decrypt(message, receiver, auth),
    /** Waits for the next push, and takes it out. */
    async take() {
      for (let waitedMs = 0; waitedMs < 30_000 && device.pushes.length === 0; waitedMs += 20) await sleep(20);
      if (device.pushes.length === 0) throw new Error('No push came.');
      return device.pushes.shift()!;
    },
  };
  return device;
}

/** A push service on loopback that checks the sender's signature and decrypts what it gets. */
export async function startPushService() {
  const devices = new Map<string, ReturnType<typeof createDevice>>();
  const strays: string[] = [];
  const http = createServer((request, response) => {
    const device = devices.get(request.url!);
    if (!device) return void response.writeHead(404).end(String(strays.push(request.url!)));
    void buffer(request).then(async (message) => {
      device.signedBy = await verifyVapid(request.headers.authorization!, new URL(device.subscription.endpoint).origin);
      device.tries += 1;
      if (device.status === 201) device.pushes.push(device.read(message));
      await device.hold;
      response.writeHead(device.status, { location: '/elsewhere' }).end();
    });
  });
  await once(http.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${(http.address() as AddressInfo).port}`;

  return {
    url,
    strays,
    /** For the server under test: whatever host an endpoint names, the request comes here. */
    fetch: ((endpoint: string, init) => fetch(url + new URL(endpoint).pathname, init)) as typeof fetch,
    newDevice(origin = 'https://updates.push.services.mozilla.com') {
      const device = createDevice(origin);
      devices.set(new URL(device.subscription.endpoint).pathname, device);
      return device;
    },
    close: () => new Promise((resolve) => http.close(resolve).closeAllConnections()),
  };
}
