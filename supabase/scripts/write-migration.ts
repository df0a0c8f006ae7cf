// Drafts a migration from the files in schemas/ that changed since the last one.
//   npm run migration -- NAME    writes a new migration
//   npm run migration -- --redo  rewrites the newest one, while it is not yet released
// What stands above the first copied file is written by hand, and --redo keeps it.
import { createHash } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Migration, readSqlFolder } from '../local/database/migrate.ts';
import { packagePath } from '../local/package-paths.ts';

const folder = packagePath('supabase/migrations');
const migrations = readSqlFolder(folder);
const [argument = ''] = process.argv.slice(2);

/** Each copied file is headed by this line, which is how the next run knows what changed. */
function heading({ version, name, sql }: Migration): string {
  return `-- schemas/${version}-${name}.sql ${createHash('sha256').update(sql).digest('hex').slice(0, 12)}`;
}

function lastHeading({ version, name }: Migration): string | undefined {
  const lines = migrations.flatMap(({ sql }) => sql.split('\n'));
  return lines.findLast((line) => line.startsWith(`-- schemas/${version}-${name}.sql `));
}

/** A table cannot be replaced as a function can, so a file of tables is only named. */
function copy(schema: Migration): string {
  const body = schema.name.endsWith('tables') ? '-- Its changes are at the top of this migration.\n' : schema.sql;
  return `${heading(schema)}\n${body}`;
}

if (!/^(--redo|[a-z][a-z0-9_]*)$/.test(argument)) {
  console.error('Usage: npm run migration -- snake_case_name | --redo');
  process.exit(1);
}

const stamp = new Date().toISOString().replace(/\D/g, '').slice(0, 14);
const target = (argument === '--redo' && migrations.pop()) || { version: stamp, name: argument, sql: '' };
const schemas = readSqlFolder(packagePath('supabase/schemas'));
const changed = schemas.filter((schema) => heading(schema) !== lastHeading(schema));
if (changed.length === 0) {
  console.error('Nothing in schemas/ has changed.');
  process.exit(1);
}

const [byHand = ''] = target.sql.split(/^-- schemas\//m);
const copied = schemas.filter((schema) => changed.includes(schema) || schema.name === 'privileges');
const file = join(folder, `${target.version}_${target.name}.sql`);
writeFileSync(file, byHand + copied.map(copy).join('\n'));
console.log(`Wrote ${file}. At its top, alter the tables that changed and drop the functions that are gone.`);
