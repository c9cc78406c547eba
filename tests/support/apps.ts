// Loaded before each file of tests/apps.
import { FURTHER_APPS } from "../../scripts/setup/templates.ts";
import { installModules } from "./odoo.ts";

await installModules(...FURTHER_APPS);
