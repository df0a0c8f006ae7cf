import { exitWith } from './errors.ts';

interface Closable {
  close(): Promise<void>;
}

/** Starts a program, closes it cleanly on Ctrl-C or SIGTERM, and turns a failed start into one line. */
export async function runUntilStopped(start: () => Promise<Closable>): Promise<void> {
  const stopRequested = new Promise((resolve) => {
    process.on('SIGINT', resolve).on('SIGTERM', resolve);
  });
  try {
    const running = await start();
    await stopRequested;
    await running.close();
    process.exit(0);
  } catch (error) {
    exitWith(error);
  }
}
