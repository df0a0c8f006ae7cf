// supabase-js bundles every client, used or not. The build gives it these instead, which takes 24 kB (gzipped)
// off the first load. Samen stores no files and calls no edge function, and realtime.ts loads on demand.
// If supabase-js comes to import another name, the build fails.
export const StorageClient = Object;
export const StorageApiError = Error;

export const FunctionsClient = Object;
export const FunctionRegion = {};
export const FunctionsError = Error;
export const FunctionsFetchError = Error;
export const FunctionsHttpError = Error;
export const FunctionsRelayError = Error;

export class RealtimeClient {
  setAuth(): void {}
}
