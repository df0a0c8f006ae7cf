// Drafts a migration from the files in schemas/ that changed since the last one.
//   npm run migration -- NAME    writes a new migration
//   npm run migration -- --redo  rewrites the newest one, while it is not yet released
import { createHash } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Migration, readSqlFolder } from '../local/database/migrate.ts';
import { packagePath } from '../local/package-paths.ts';

/** It gets a migration of its own, because it changes a table that Supabase owns. */
const POLICY = 'realtime_policy';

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

if (!/^(--redo|[a-z][a-z0-9_]*)$/.test(argument)) {
  console.error('Usage: npm run migration -- snake_case_name | --redo');
  process.exit(1);
}

const stamp = new Date().toISOString().replace(/\D/g, '').slice(0, 14);
if (argument === '--redo' && migrations.at(-1)?.name === POLICY) migrations.pop();
const target = (argument === '--redo' && migrations.pop()) || { version: stamp, name: argument };
const schemas = readSqlFolder(packagePath('supabase/schemas'));
const changed = schemas.filter((schema) => heading(schema) !== lastHeading(schema));
if (changed.length === 0) {
  console.error('Nothing in schemas/ has changed.');
  process.exit(1);
}

function write(version: string, name: string, parts: Migration[]): void {
  const file = join(folder, `${version}_${name}.sql`);
  writeFileSync(file, parts.map((schema) => `${heading(schema)}\n${schema.sql}`).join('\n'));
  console.log(`Wrote ${file}. Review it: a changed table needs ALTER statements, and a removed function a DROP.`);
}

const policy = changed.find(({ name }) => name === 'realtime-policy');
const rest = schemas.filter(
  (schema) => schema !== policy && (changed.includes(schema) || schema.name === 'privileges'),
);
write(target.version, target.name, rest);
if (policy) write(String(Number(target.version) + 1), POLICY, [policy]);
