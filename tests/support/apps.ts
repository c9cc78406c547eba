// Loaded before each file of tests/apps.
import { FURTHER_APPS } from "../../scripts/setup/templates.ts";
import { installModules, VERSION } from "./odoo.ts";

// An older Odoo lacks several of them, and is surveyed as it is.
if (VERSION > 15) await installModules(...FURTHER_APPS);
