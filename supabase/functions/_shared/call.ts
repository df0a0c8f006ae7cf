/** Calls a database function as the service role. */
export type Call = (name: string, args: Record<string, unknown>) => Promise<unknown>;

export type Handler = (request: Request) => Promise<Response>;
