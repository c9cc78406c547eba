import { wordsOf } from "../../core/config_text.ts";
import { type Instance, ODOO_NAME, odooUnder } from "../instance.ts";
import type { Process } from "../processes.ts";
import { type Shell, variablesOf } from "../shell.ts";

const SHOW = `command -v systemctl >/dev/null || exit 0
set -f; export XDG_RUNTIME_DIR="\${XDG_RUNTIME_DIR:-/run/user/$(id -u)}"
units=$({ systemctl "$1" list-units --type=service --all --plain --no-legend --full
  systemctl "$1" list-unit-files --type=service --no-legend --full
} | grep -iE 'odoo|openerp' | grep -oE '[^ ]*[^ @][.]service' | sort -u)
[ -z "$units" ] || systemctl "$1" show \
  -p Id,Description,LoadState,ActiveState,MainPID,ExecStart,WorkingDirectory,User,Environment -- $units`;

const JOURNAL = `journalctl "$1" --lines "$2" --output cat --no-pager --quiet`;
const STATUS: Record<string, string> = { active: "running", inactive: "stopped" };

/** The user's units, and the system's. */
export async function systemdInstances(shell: Shell, table: Process[]): Promise<Instance[]> {
  const instances: Instance[] = [];
  for (const [scope, unitFlag] of [["--user", "--user-unit"], ["--system", "--unit"]]) {
    for (const block of (await shell.run(SHOW, scope)).out.split("\n\n")) {
      const unit = variablesOf(block.split("\n"));
      if (unit.LoadState === "not-found" || !ODOO_NAME.test(`${unit.Id} ${unit.Description}`)) continue;
      instances.push({
        name: unit.Id,
        manager: "systemd",
        status: STATUS[unit.ActiveState] ?? unit.ActiveState,
        shell,
        processes: odooUnder(Number(unit.MainPID), table),
        declared: {
          argv: wordsOf(unit.ExecStart?.match(/argv\[\]=(.*?) ; /)?.[1] ?? ""),
          folder: unit.WorkingDirectory?.replace(/^[!-]/, ""),
          user: unit.User,
          variables: variablesOf(wordsOf(unit.Environment ?? "")),
        },
        output: ({ lines }) => shell.run(JOURNAL, `${unitFlag}=${unit.Id}`, `${lines}`),
      });
    }
  }
  return instances;
}
