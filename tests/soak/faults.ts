// The faults of the soak. Each strikes before a call or arms the line for its write, and may return its own undoing.
import { answer, BREAKS } from "../support/line.ts";
import { clickAsPerson, hide, LOSSES } from "../support/meddler.ts";
import { post, rpc } from "../support/odoo.ts";

const each = (faults, make) => Object.entries(faults).map(([name, befall]) => make(name, befall));

/**
 * `needs` is what a step has to have for the fault to mean something. `lingersAs` is the error of a fault that shows
 * only when Odoo is next asked for something.
 */
export const FAULTS = [
  ...each(BREAKS, (name, befall) => ({ name, needs: "writes", strike: ({ line }) => void (line.onWrite = befall) })),
  ...each(LOSSES, (name, befall) => ({
    name,
    needs: "tool",
    async strike({ hands, line, step }) {
      if (!step.writes) return await befall(hands);
      line.onWrite = async (pass, response) => {
        const reply = await pass();
        await befall(hands);
        answer(response, reply);
      };
    },
  })),
  { name: "the tab hidden", needs: "tool", strike: ({ hands }) => hide(hands) },
  {
    name: "a person clicking",
    needs: "tool",
    async strike({ hands, line, step }) {
      if (!step.writes) return await clickAsPerson(hands, ".o_pager_next");
      line.onWrite = async (pass, response) => {
        await clickAsPerson(hands, ".o_form_button_cancel");
        answer(response, await pass());
      };
    },
  },
  {
    name: "Odoo out of reach",
    needs: "tool",
    strike({ line }) {
      line.down();
      return () => line.up();
    },
  },
  {
    name: "the login expired",
    needs: "tool",
    lingersAs: "login_failed",
    strike: async ({ line }) => void await post("/web/session/destroy", {}, line.cookie).catch(() => {}),
  },
  {
    name: "the record changed",
    needs: "meddling",
    strike: async ({ step: { record: [model, id], meddling } }) => void await rpc(model, "write", [[id], meddling]),
  },
  {
    name: "the record deleted",
    needs: "record",
    strike: async ({ step: { record: [model, id] } }) => void await rpc(model, "unlink", [[id]]),
  },
  {
    name: "the call cancelled",
    needs: "writes",
    strike({ line, cancel }) {
      line.onWrite = async (pass, response) => {
        cancel.abort();
        answer(response, await pass());
      };
    },
  },
  {
    name: "a full disk",
    needs: "file",
    async strike({ disk }) {
      await disk.fill();
      return disk.free;
    },
  },
];
