/** The entry point of the script that runs in the page. */
import { install, isMainFrame } from "../src/page/runtime.ts";
import { trackFetchedRecords } from "./owl/fetched.ts";
import { owlProfile } from "./owl/profile.ts";
import { plain } from "./plain/profile.ts";
import { localOrders } from "./pos/local_orders.ts";
import { posProfile } from "./pos/profile.ts";
import type { Profile } from "./profile.ts";
import { whenLoaderIsUp } from "./tours/engine.ts";
import { v8 } from "./v8/dialect.ts";
import { v9 } from "./v9/dialect.ts";
import { v10 } from "./v10/dialect.ts";
import { v11 } from "./v11/dialect.ts";
import { v12 } from "./v12/dialect.ts";
import { v13 } from "./v13/dialect.ts";
import { v14 } from "./v14/dialect.ts";
import { v15 } from "./v15/dialect.ts";
import { v16 } from "./v16/dialect.ts";
import { v17 } from "./v17/dialect.ts";
import { v18 } from "./v18/dialect.ts";
import { v18Pos } from "./v18/pos.ts";
import { v19 } from "./v19/dialect.ts";
import { v19Pos } from "./v19/pos.ts";
import { fallbackOf, v20 } from "./v20/dialect.ts";
import type { ClientProfile } from "./versions.ts";
import { legacyProfile } from "./legacy/profile.ts";

/** For each Odoo version, the profiles that a frame tries in order before `plain`. */
const profiles: Record<ClientProfile, Profile[]> = {
  odoo8: [legacyProfile(v8)],
  odoo9: [legacyProfile(v9)],
  odoo10: [legacyProfile(v10)],
  odoo11: [legacyProfile(v11)],
  odoo12: [legacyProfile(v12)],
  odoo13: [legacyProfile(v13)],
  odoo14: [legacyProfile(v14)],
  odoo15: [legacyProfile(v15)],
  odoo16: [posProfile(localOrders), owlProfile(v16)],
  odoo17: [posProfile(localOrders), owlProfile(v17)],
  odoo18: [posProfile(v18Pos), owlProfile(v18)],
  odoo19: [posProfile(v19Pos), owlProfile(v19)],
  odoo20: [posProfile(v19Pos), fallbackOf(owlProfile(v20)), owlProfile(v20)],
};

// A tour's script runs in every frame, and must register the tour in the main one only.
install(profiles, plain, [trackFetchedRecords], { whenLoaderIsUp: isMainFrame ? whenLoaderIsUp : () => {} });
