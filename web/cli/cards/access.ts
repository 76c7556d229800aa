// Who may use a collector. Its cards carry people's names, so a site that its owner or a visitor
// happens to have open must be able neither to read them nor to add to them.
import type { IncomingHttpHeaders } from "node:http";
import { isIP } from "node:net";
import type { NetworkInterfaceInfo } from "node:os";
import { HttpError, LOOPBACK } from "../server.js";

/** Names that nobody can register on the internet: one word, or under an ending kept for local use. */
const LOCAL_NAME = /^[^.]+$|\.(localhost|local|lan|home|home\.arpa|internal|test|example)$/;

const refusal = (site: string) =>
  new HttpError(403, `the collector does not serve ${site}; start it with --site ${site}`);

/** A site can point its own name at the collector's IP address, and its page would then be let in. */
export function checkName({ hostname, origin }: URL, sites: URL[]): void {
  const isLocal = isIP(hostname) || LOCAL_NAME.test(hostname) || hostname.startsWith("[");
  if (!isLocal && !sites.some((site) => site.hostname === hostname)) throw refusal(origin);
}

/** A browser names the page behind a request in its `Origin`. Other programs send none. */
export function checkOrigin(headers: IncomingHttpHeaders, { host }: URL, sites: URL[]): void {
  const { origin } = headers;
  // Behind a proxy the Host may be the collector's inner one, but the browser knows the outer one.
  if (!origin || headers["sec-fetch-site"] === "same-origin") return;
  if (!URL.canParse(origin)) throw new HttpError(403, "only a page on a web server can use this");
  const isOwn = new URL(origin).host === host;
  if (!isOwn && !sites.some((site) => site.origin === origin)) throw refusal(origin);
}

/**
 * Where visitors find a server that listens at `url`. Listening on 0.0.0.0 means every network, and
 * the address of a home or school network is put before those of containers and VPNs.
 */
export function addressesOf(url: URL, networks: NodeJS.Dict<NetworkInterfaceInfo[]>): URL[] {
  if (url.hostname !== "0.0.0.0" && url.hostname !== "[::]") return [url];
  const isVirtual = (name: string) =>
    +/docker|^br-|bridge|veth|vbox|virt?|vm|tun|tailscale|wg/i.test(name);
  const hosts = Object.keys(networks)
    .sort((a, b) => isVirtual(a) - isVirtual(b))
    .flatMap((name) => networks[name] ?? [])
    .filter(({ family, internal }) => family === "IPv4" && !internal)
    .map(({ address }) => address);
  return (hosts.length > 0 ? hosts : [LOOPBACK]).map((hostname) =>
    Object.assign(new URL(url), { hostname }),
  );
}
