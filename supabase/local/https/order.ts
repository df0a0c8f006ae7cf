// One order for a certificate, by ACME (RFC 8555), and what its failure means to the operator.
import acme from 'acme-client';
import { z } from 'zod';
import { errorCode, StartupError } from '../errors.ts';
import type { Certificate } from './certificate.ts';
import { type Domain, LETS_ENCRYPT } from './domain-name.ts';

const REQUEST_PATIENCE_MS = 30_000;

const problemSchema = z.object({
  type: z.string().startsWith('urn:ietf:params:acme:error:'),
  detail: z.string().default(''),
});
/** A failed challenge or order holds its problem. A refused request is one. */
const refusalSchema = z.union([z.object({ error: problemSchema }).transform(({ error }) => error), problemSchema]);

type Problem = z.infer<typeof problemSchema>;

export class OrderFailed extends StartupError {
  /** The authority asked not to be tried again before this time. */
  notBeforeMs = 0;
}

interface Order {
  domain: Domain;
  accountKey: string;
  /** Holds, by token, what the authority will ask for on port 80. */
  answers: Map<string, string>;
  signal: AbortSignal;
  report: (progress: string) => void;
}

export async function newKey(): Promise<string> {
  return String(await acme.crypto.createPrivateEcdsaKey());
}

function nameOf(authority: string): string {
  return authority === LETS_ENCRYPT ? "Let's Encrypt" : new URL(authority).host;
}

function causeOf({ type, detail }: Problem, { name, httpPort }: Domain): string {
  const kind = type.split(':').at(-1);
  if (kind === 'caa') return `DNS: a CAA record forbids this authority to certify ${name}. Allow it there.`;
  // Not every authority gives a failed look-up its own type.
  if (kind === 'dns' || /\bresolv(e|ing)\b/.test(detail)) {
    return `DNS: ${name} has no public address. Give it an A or AAAA record that points at this machine.`;
  }
  if (kind === 'connection') {
    const forwarding = httpPort === 80 ? 'forward it in the router' : `forward it to port ${httpPort}`;
    return `Port: the authority cannot reach port 80 of ${name}. Open it in the firewall and ${forwarding}. If the address below is not yours, correct the DNS.`;
  }
  if (kind === 'unauthorized' || kind === 'incorrectResponse' || kind === 'tls') {
    return `DNS or port: another server answers on port 80 of ${name}. Check that every A and AAAA record points here, and where the router forwards that port.`;
  }
  if (kind === 'rateLimited') return 'Limit: the authority has had too many requests for now.';
  if (kind === 'rejectedIdentifier') return `Name: the authority does not certify ${name}. Use another name.`;
  return 'The authority refused the order.';
}

function explain(error: unknown, problem: Problem | undefined, domain: Domain): string {
  const authority = nameOf(domain.authority);
  // Its words may quote a stranger's web page.
  const quote = (text: string): string => text.replace(/[\s\p{C}]+/gu, ' ').slice(0, 400);
  if (problem) return `${causeOf(problem, domain)} ${authority} says: ${quote(problem.detail)}`;
  const code = errorCode(error);
  return code
    ? `Connection: Samen cannot reach ${authority} (${code}). Check this machine's network, DNS and clock.`
    : `${authority} did not complete the order: ${quote(error instanceof Error ? error.message : '')}`;
}

function retryTimeMs(header: unknown): number {
  return (/^\d+$/.test(String(header)) ? Date.now() + Number(header) * 1000 : Date.parse(String(header))) || 0;
}

export async function orderCertificate({ domain, accountKey, answers, signal, report }: Order): Promise<Certificate> {
  let problem: Problem | undefined;
  let notBeforeMs = 0;
  // The library's own interceptors sleep for as long as a Retry-After says, which can be days, and lose the
  // cause of a network error. Its errors do not have the type of a problem either, so that is noted here.
  // This reaches into the library: after updating it, run tests/certificates, which has a case for each of the three.
  const { request, response } = acme.axios.interceptors;
  request.clear();
  response.clear();
  request.use((config) => {
    problem = undefined;
    return Object.assign(config, { signal, timeout: REQUEST_PATIENCE_MS });
  });
  response.use((reply) => {
    problem = refusalSchema.safeParse(reply.data).data;
    if (reply.status === 429 || reply.status === 503) notBeforeMs = retryTimeMs(reply.headers['retry-after']);
    return reply;
  });

  try {
    const client = new acme.Client({ directoryUrl: domain.authority, accountKey, backoffMin: 1000 });
    const terms = await client.getTermsOfServiceUrl();
    const asking = `Asking ${nameOf(domain.authority)} for a certificate for ${domain.name}.`;
    report(terms ? `${asking} With --domain you accept its terms: ${terms}` : asking);
    // Left to `auto`, an account that exists would be sent an empty update, which an authority may refuse.
    await client.createAccount({ onlyReturnExisting: true }).catch((error: unknown) => {
      if (!problem?.type.endsWith(':accountDoesNotExist')) throw error;
    });
    const key = await newKey();
    const [, csr] = await acme.crypto.createCsr({ altNames: [domain.name] }, key);
    const cert = await client.auto({
      csr,
      termsOfServiceAgreed: true,
      challengePriority: ['http-01'],
      // Many home routers do not let a machine reach its own public address.
      skipChallengeVerification: true,
      challengeCreateFn: async (_authorization, { token }, answer) => answers.set(token, answer),
      challengeRemoveFn: async (_authorization, { token }) => answers.delete(token),
    });
    return { cert, key };
  } catch (error) {
    throw Object.assign(new OrderFailed(explain(error, problem, domain)), { notBeforeMs });
  }
}
