import { BUNDLE } from "../support/hands.ts";
import { F } from "../support/fixture.ts";
import { STEPS } from "../support/steps.ts";

const started = {
  launch: ({ browser }) => ({
    command: Deno.execPath(),
    args: ["run", "-A", BUNDLE, "--headless", "--browser", browser],
  }),
  logIn: (server) => server.call("open_menu", { path: F.contacts }),
};

/** As it comes: all tools, and the recording with its screenshots. */
export const ours = {
  ...started,
  name: "odoo-hands",
  async run(server, task) {
    for (const { steps, fails } of STEPS[task]) await server.call("run_steps", { steps }, { fails });
  },
};

/** The same, for an agent that looks at each screen before its next step. */
export const oursSingly = {
  ...started,
  name: "odoo-hands, call by call",
  async run(server, task) {
    for (const { steps, fails } of STEPS[task]) {
      for (const step of steps) {
        await server.call(...Object.entries(step)[0], { fails: fails && step === steps.at(-1) });
      }
    }
  },
};
