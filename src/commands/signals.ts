/** Resolves when the process is asked to end. From this call on, those signals no longer end it. */
export function interrupted(): Promise<void> {
  const signals: Deno.Signal[] = Deno.build.os === "windows" ? ["SIGINT", "SIGBREAK"] : ["SIGINT", "SIGTERM", "SIGHUP"];
  return new Promise((resolve) => signals.forEach((signal) => Deno.addSignalListener(signal, resolve)));
}

/** Aborts when the process is asked to end. */
export function interruption(): AbortController {
  const controller = new AbortController();
  interrupted().then(() => controller.abort());
  return controller;
}
