import { Failure } from "../../core/failure.ts";
import type { Data } from "../../core/result.ts";
import { UNKNOWN_OUTCOME } from "../../odoo/client/gates.ts";
import { type Client, requireModule } from "./client.ts";

const ROUTE = "/queue_job/create_test_job";

/** Queues the test job of OCA's `queue_job`. The client has to be a web session. */
export async function createTestJob(client: Client): Promise<Data> {
  await requireModule(client, "queue_job", "queue.job");
  const find = (uuid: string): Promise<{ id: number; state: string }[]> =>
    client.call("queue.job", "search_read", [[["uuid", "=", uuid]], ["state"]]);
  // A user who could not read the job back is refused before there is one.
  await find("");

  const response = await client.rpc.fetch(ROUTE, { method: "GET" }, client.deadline.signal);
  const uuid = (await response.text()).match(/^job uuid: ([\da-f-]{36})/)?.[1];
  if (!uuid) {
    const cure = {
      403: "It is for users who may administer access rights.",
      404: "This release of queue_job lacks it, or Odoo has to be restarted.",
    }[response.status];
    const message = `${ROUTE} answered HTTP ${response.status} and named no job. ${cure ?? UNKNOWN_OUTCOME}`;
    throw new Failure("odoo_error", message);
  }
  const [job] = await find(uuid);
  if (!job) throw new Failure("odoo_error", `Odoo named the job ${uuid}, but has no record of it.`);
  return { uuid, job_id: job.id, state: job.state };
}
