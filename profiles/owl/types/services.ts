/** What we use of the web client's `env`, its services and its JavaScript modules. */
import type { Context, DateTime } from "./model.ts";

export interface Company {
  id: number;
  name: string;
}

export interface User {
  context: Context;
  hasGroup(xmlid: string): Promise<boolean>;
  /** Where there is no company service. */
  allowedCompanies?: Company[];
}

interface MenuItem {
  id: number;
  name: string;
  xmlid: string;
  actionID: number | false;
  children: number[];
}

export interface Services {
  action: {
    currentController: {
      action: { id?: number; res_model?: string };
      displayName?: string;
      view?: { type: string };
      props?: { type?: string };
    } | null;
    doAction(action: object, options: { clearBreadcrumbs: boolean }): Promise<unknown>;
  };
  menu: {
    /** The client that shares a project with portal users has none. */
    getApps?(): MenuItem[];
    getCurrentApp(): MenuItem | undefined;
    getMenu(id: number | "root"): MenuItem;
    selectMenu(id: number): Promise<unknown>;
  };
  company?: { allowedCompanies?: Record<number, Company> };
}

export interface Env {
  services: Services;
  debug: string;
  /** Set inside a view. */
  config?: { viewId?: number | false };
}

type Currencies = Record<number, { digits: [total: number, decimals: number] } | undefined>;

/** The exports of the modules that code for every version loads. */
export interface Modules {
  "@web/session": {
    session: { currencies?: Currencies; user_companies: { allowed_companies: Record<number, Company> } };
  };
  "@web/core/currency": { currencies?: Currencies } | undefined;
  "@web/core/l10n/dates": { deserializeDateTime(utc: string): DateTime };
  "@web/core/l10n/localization": { localization: { decimalPoint: string; dateFormat: string; dateTimeFormat: string } };
}
