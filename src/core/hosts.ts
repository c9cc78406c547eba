/** Which machines may be reached: the one HOST that the server is pinned to, or those that match --host-filter. */
import { badArgument, Failure, messageOf } from "./failure.ts";
import { SshConfig } from "./ssh_config.ts";

export interface HostLimits {
  host?: string;
  multi: boolean;
  hostFilter?: string;
  hostFile?: string;
}

/** Without `host` it is this machine. */
export interface Target {
  host?: string;
  port?: number;
}

const HOST = /^(?:\w[\w.@-]*@)?[\w:][\w.:-]*$/;
const THIS_MACHINE = "localhost";

function checkHost(host: string): void {
  if (!HOST.test(host)) {
    badArgument(`"${host}" is no host: give an ssh alias, a name or user@name, not starting with -.`);
  }
}

function pinOf({ host }: HostLimits): Target {
  const [, name, port] = host?.match(/^([^:]+):(\d{1,5})$/) ?? [];
  return name ? { host: name, port: Number(port) } : { host };
}

function passes({ hostFilter }: HostLimits, host: string): boolean {
  return hostFilter === undefined || new RegExp(`^(?:${hostFilter})$`).test(host);
}

/** @throws `bad_argument` for launch flags that are malformed or contradict each other. */
export function checkHostLimits(limits: HostLimits): void {
  try {
    new RegExp(limits.hostFilter ?? "");
  } catch (error) {
    throw new Failure("bad_argument", `--host-filter takes a regular expression. ${messageOf(error)}`);
  }
  if (limits.hostFile) new SshConfig(limits.hostFile);
  const { host } = pinOf(limits);
  if (host === undefined) return;
  checkHost(host);
  if (limits.multi) throw new Failure("bad_argument", `Give either a HOST ("${host}") or --multi, not both.`);
  if (!passes(limits, host)) throw new Failure("bad_argument", `"${host}" does not match --host-filter.`);
}

/** The machine of one call. @throws `forbidden` outside the pin or the filter, or `bad_argument`. */
export function targetOf(limits: HostLimits, { host, port }: Target): Target {
  if (!limits.multi) {
    const pin = pinOf(limits);
    const isSame = host === undefined || host === (pin.host ?? THIS_MACHINE) || host === limits.host;
    if (isSame && (port === undefined || port === pin.port)) return pin;
    throw new Failure(
      "forbidden",
      `This server is pinned to ${limits.host ?? "the machine it runs on"}: leave out host and ssh_port. ` +
        "A person can start it with another HOST, or with --multi.",
    );
  }
  if (!passes(limits, host ?? THIS_MACHINE)) {
    const what = host === undefined ? "Without host it is this machine, which" : `"${host}"`;
    throw new Failure("forbidden", `${what} does not match --host-filter ${limits.hostFilter}. See list_hosts.`);
  }
  if (host !== undefined) checkHost(host);
  else if (port !== undefined) throw new Failure("bad_argument", "ssh_port needs a host.");
  return { host, port };
}

/** The values of `host` that are known and permitted. */
export function permittedHosts(limits: HostLimits): string[] {
  if (!limits.multi) return [pinOf(limits).host ?? []].flat();
  const config = new SshConfig(limits.hostFile);
  return config.aliases.flatMap((alias) => {
    const user = config.option(alias, "user");
    return [alias, ...user ? [`${user}@${alias}`] : []].find((host) => HOST.test(host) && passes(limits, host)) ?? [];
  });
}

/** @throws `forbidden` when there is a pin or a filter, and a URL's `hostname` is no machine that they permit. */
export function checkUrlHost(limits: HostLimits, hostname: string): void {
  if (limits.host === undefined && limits.hostFilter === undefined) return;
  const name = hostname.replace(/^\[(.*)\]$/, "$1");
  if (limits.host === undefined && passes(limits, name)) return;
  const config = new SshConfig(limits.hostFile);
  const names = permittedHosts({ ...limits, multi: limits.host === undefined })
    .map((host) => host.replace(/.*@/, ""))
    .flatMap((alias) => [alias, config.option(alias, "hostname")]);
  if (names.some((known) => known?.toLowerCase() === name)) return;
  const limit = limits.host
    ? `the pinned host ${limits.host}`
    : `a host that matches --host-filter ${limits.hostFilter}`;
  throw new Failure("forbidden", `${hostname} is not ${limit}, by its alias or its HostName.`);
}
