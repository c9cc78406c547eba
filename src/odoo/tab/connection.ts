/** A login with the tab that it is used in, and what is remembered of that tab from one call to the next. */
import type { Scene } from "../../../profiles/profile.ts";
import type { Seen } from "../../page/protocol.ts";
import type { Login } from "../client/login.ts";
import type { OdooTab } from "./odoo_tab.ts";

export interface Connection extends Login {
  odooTab: OdooTab;
  /** Whether the browser was logged in already. */
  reused: boolean;
  /** The number of the journal's last entry before its first page began to load. */
  loggedInAt: number;
  /** The scene as it was last read. */
  scene: Seen<Scene>;
  /** The open dialogs that show a refusal which a result has reported, by their handles. */
  refusalDialogs: string[];
  /** The scene and the tab's `personInputs` at the end of the last call that worked or read the screen. */
  lastLook: { scene: Seen<Scene>; personInputs: number };
}
