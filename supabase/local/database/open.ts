import type { Settings } from '../settings.ts';
import type { Database } from './database.ts';
import { migrate } from './migrate.ts';
import { openPostgres } from './postgres.ts';

/** Opens the database that the settings name, and brings it up to date. */
export async function openDatabase(settings: Settings, report: (progress: string) => void): Promise<Database> {
  const prepare = async (database: Database): Promise<void> => migrate(database, report);
  let database: Database;
  if (settings.databaseUrl) {
    report('Connecting to Postgres…');
    database = await openPostgres(settings.databaseUrl);
  } else {
    const { openEmbedded } = await import('./embedded.ts');
    database = await openEmbedded(settings.dataDir, prepare, report);
  }
  try {
    await prepare(database);
    return database;
  } catch (error) {
    await database.close();
    throw error;
  }
}
