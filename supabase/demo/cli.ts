import { runUntilStopped } from '../local/run-until-stopped.ts';
import { parseSettings } from '../local/settings.ts';
import { startDemo } from './start.ts';

await runUntilStopped(async () => {
  // Its own port keeps the demo's sign-in apart from a real one. Later flags win.
  const settings = parseSettings(['--port=4181', '--tiles=none', ...process.argv.slice(2)], {});
  const demo = await startDemo(settings, console.log);
  console.log(`
The demo is ready at ${demo.url}/demo/family
Sign up with any address. Robin, Sam and Noor, who are simulated, then each ask for your yes.
Your own position is simulated too. Ctrl-C ends the demo and erases its database.`);
  return demo;
});
