/** The scripts by name, and what is checked before one of them logs in. */
import { Failure } from "../../core/failure.ts";
import type { Data } from "../../core/result.ts";
import type { Call } from "../../odoo/session/call.ts";
import { restoreAppIcons } from "./app_icons.ts";
import { type Client, openClient, openSession } from "./client.ts";
import { environmentOf, readSections } from "./environments.ts";
import { createTestJob } from "./test_job.ts";
import { recipientOf, sendTestMail } from "./test_mail.ts";

export const SCRIPTS = ["create_test_job", "restore_app_icons", "send_test_mail"] as const;
type Script = typeof SCRIPTS[number];

export async function runScript({ session, deadline }: Call, script: Script, env: string, to?: string): Promise<Data> {
  const { config, masker } = session;
  if (config.readOnly) {
    throw new Failure("forbidden", `${script} writes to Odoo, and odoo-hands was started with --read-only.`);
  }
  const enter = async (open: typeof openClient): Promise<Client> =>
    await open(environmentOf(await readSections(masker), env), config, deadline);
  if (script === "send_test_mail") {
    const recipient = recipientOf(to);
    return await sendTestMail(await enter(openClient), recipient);
  }
  if (to) throw new Failure("bad_argument", "Only send_test_mail takes to.");
  return script === "create_test_job"
    ? await createTestJob(await enter(openSession))
    : await restoreAppIcons(await enter(openClient));
}
