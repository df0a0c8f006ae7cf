// A script of its own, which runs after the app's script has run, or has failed to load or to parse.
import { showPlainFailure } from './plain-failure.ts';

if (!('started' in document.documentElement.dataset)) showPlainFailure();
