const LOCAL_HOST = /^[^.]*$|^[\d.]+$|\.(local|localhost|lan|home|internal|home\.arpa)\.?$/i;

/** False for an IP address, and for a name that only means something on one network. */
export function isPublicHost(hostname: string): boolean {
  return !LOCAL_HOST.test(hostname);
}
