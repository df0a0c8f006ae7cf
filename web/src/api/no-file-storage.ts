// supabase-js always constructs its file storage client. Samen stores no files, so the build
// puts these in its place, which takes 7 kB (gzipped) off the first load.
export const StorageClient = Object;
export const StorageApiError = Error;
