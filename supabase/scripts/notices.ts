import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Plugin } from 'rolldown';

const LICENCE_FILE = /^(licen[cs]e|copying|notice|copyrightnotice)\b/i;
const RULE = `\n\n${'='.repeat(80)}\n`;

interface Manifest {
  name: string;
  version: string;
  license?: string;
  author?: string | { name: string };
  repository?: string | { url: string };
}

function licenceText(folder: string): string | undefined {
  const files = readdirSync(folder);
  const read = (file: string): string => readFileSync(join(folder, file), 'utf8').trim();
  const licences = files.filter((file) => LICENCE_FILE.test(file));
  if (licences.length > 0) return licences.map(read).join('\n\n');
  // Some packages have it at the end of their README.
  const readme = files.find((file) => /^readme/i.test(file));
  return readme ? /^#* *licen[cs]e\b[^]*/im.exec(read(readme))?.[0] : undefined;
}

function noticeFor(folder: string): string {
  const manifest = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8')) as Manifest;
  const { name, version, license = 'see below', author, repository } = manifest;
  return [
    `${name} ${version} (${license})`,
    author && `By: ${typeof author === 'string' ? author : author.name}`,
    repository && `Source: ${typeof repository === 'string' ? repository : repository.url}`,
    `\n${licenceText(folder) ?? `The package holds no licence text. See https://spdx.org/licenses/${license}.html`}`,
  ]
    .filter(Boolean)
    .join('\n');
}

/** Writes third-party-notices.txt from the packages whose code or files are really in the build. */
export function notices(preface: string, alsoFolders: string[] = []): Pick<Plugin, 'name' | 'generateBundle'> {
  return {
    name: 'notices',
    generateBundle(_options, bundle) {
      const folders = Object.values(bundle)
        .flatMap((file) => (file.type === 'chunk' ? file.moduleIds : []))
        .flatMap((id) => /^[^\0]*\/node_modules\/(@[^/]+\/)?[^/]+/.exec(id.replaceAll('\\', '/'))?.[0] ?? []);
      const entries = new Set([...new Set([...folders, ...alsoFolders])].map(noticeFor));
      const source = `${[preface, ...[...entries].toSorted()].join(RULE)}\n`;
      this.emitFile({ type: 'asset', fileName: 'third-party-notices.txt', source });
    },
  };
}
