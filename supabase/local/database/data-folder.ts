import { createHash, randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { chmodSync, mkdirSync, readdirSync, realpathSync, rmSync, symlinkSync } from 'node:fs';
import { connect, createServer, type Server } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { errorCode, StartupError } from '../errors.ts';

/** Makes the folder if needed, readable by its owner alone. */
export function prepareDataFolder(dataDir: string): void {
  try {
    mkdirSync(dataDir, { recursive: true, mode: 0o700 });
    chmodSync(dataDir, 0o700);
  } catch (error) {
    throw new StartupError(
      `Cannot use ${dataDir} as the data folder (${errorCode(error)}). Choose another with --data.`,
    );
  }
}

async function listenOn(path: string): Promise<Server> {
  const server = createServer((socket) => socket.destroy())
    .listen(path)
    .unref();
  await once(server, 'listening');
  return server;
}

async function isHeld(path: string): Promise<boolean> {
  const socket = connect(path);
  try {
    await once(socket, 'connect');
    return true;
  } catch (error) {
    return !['ECONNREFUSED', 'ENOENT', 'ENOTSOCK'].includes(errorCode(error) ?? '');
  } finally {
    socket.destroy();
  }
}

/** Makes its own socket before it looks for others, so that two processes that start together cannot both get the lock. */
async function lockWithSocket(dataDir: string): Promise<(() => void) | null> {
  const name = `lock-${randomBytes(6).toString('hex')}`;
  // A socket's path may be about 100 bytes at most.
  const shortPath = join(tmpdir(), `samen-${name}`);
  symlinkSync(dataDir, shortPath);
  try {
    const server = await listenOn(join(shortPath, name));
    const unlock = (): void => {
      server.close();
      rmSync(join(dataDir, name), { force: true });
    };
    for (const other of readdirSync(dataDir).filter((file) => /^lock-[0-9a-f]{12}$/.test(file) && file !== name)) {
      if (await isHeld(join(shortPath, other))) {
        unlock();
        return null;
      }
      rmSync(join(dataDir, other), { force: true });
    }
    return unlock;
  } finally {
    rmSync(shortPath);
  }
}

async function lockWithPipe(dataDir: string): Promise<(() => void) | null> {
  const id = createHash('sha256').update(realpathSync.native(dataDir)).digest('hex');
  const server = await listenOn(`\\\\.\\pipe\\samen-${id}`).catch(() => null);
  return server && (() => void server.close());
}

/**
 * Two processes on one folder destroy it. The lock is a listening socket, which the system
 * releases however the process ends. Returns the function that unlocks.
 */
export async function lockDataFolder(dataDir: string): Promise<() => void> {
  prepareDataFolder(dataDir);
  const unlock = await (process.platform === 'win32' ? lockWithPipe(dataDir) : lockWithSocket(dataDir));
  if (!unlock)
    throw new StartupError(`Another Samen is using ${dataDir}. Stop it, or choose another folder with --data.`);
  return unlock;
}
