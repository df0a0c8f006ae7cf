import { setMaxListeners } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { describe, type RunnerTask, type RunnerTestCase, TestRunner } from 'vitest';

export type DatabaseTest = { name: string; caseTable: string; fileText: string; run: () => Promise<void> };

const FOLDER = new URL('../db/', import.meta.url);

async function runWithHooks(task: RunnerTestCase) {
  // Vitest adds a listener to this signal on every run.
  setMaxListeners(0, task.context.signal);
  const hooks = [];
  for (let suite = task.suite; suite; suite = suite.suite) hooks.unshift(TestRunner.getSuiteHooks(suite));
  try {
    for (const hook of hooks.flatMap(({ beforeEach }) => beforeEach)) await hook(task.context, task.file);
    await TestRunner.getTestFn(task)();
  } finally {
    for (const hook of hooks.flatMap(({ afterEach }) => afterEach)) await hook(task.context, task.file);
  }
}

function casesIn(task: RunnerTask): RunnerTestCase[] {
  return task.type === 'test' ? [task] : task.tasks.flatMap(casesIn);
}

/**
 * Declares the database tests as skipped, and hands them over to be run one by one, again and again.
 * Starting Vitest and a server for every guard would take hours.
 */
export function collectDatabaseTests() {
  const files = readdirSync(FOLDER, { recursive: true, encoding: 'utf8' }).filter((file) => file.endsWith('.test.ts'));
  for (const file of files) describe.skip(file, () => import(new URL(file, FOLDER).pathname));

  return (collected: RunnerTask[]): DatabaseTest[] =>
    collected
      .filter(({ name }) => files.includes(name))
      .flatMap((suite) => {
        const fileText = readFileSync(new URL(suite.name, FOLDER), 'utf8');
        return casesIn(suite).map((task) => ({
          name: task.fullTestName,
          caseTable: `${suite.name} ${task.each ? task.name.slice(0, 8) : task.name}`,
          fileText,
          run: () => runWithHooks(task),
        }));
      });
}
