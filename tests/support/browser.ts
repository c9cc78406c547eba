// Which browser the server under test launches.

/** The test tasks name Chromium's headless shell in TEST_BROWSER: the same engine, with no window to start and draw. */
export function browserFlags() {
  const browser = Deno.env.get("TEST_BROWSER");
  return browser ? ["--browser", browser] : [];
}

/** For a file whose tests are about windows, tabs or profiles: it gets the browser that a user would. */
export const useFullBrowser = () => Deno.env.delete("TEST_BROWSER");
