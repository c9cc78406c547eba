/** Each card as a self-contained page. They share one script, since a card can lead to another. */
import type { CardType } from "../core/cards.ts";
import script from "./bundle.gen.js" with { type: "text" };
import style from "./cards.css" with { type: "text" };

/** As MCP Apps defines them. */
export const APPS_EXTENSION = "io.modelcontextprotocol/ui";
export const CARD_MIME_TYPE = "text/html;profile=mcp-app";

export const uriOf = (type: CardType): string => `ui://odoo-hands/${type}`;

export function pageOf(type: CardType): string {
  return `<!doctype html><html lang="en"><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1"><title>Odoo ${type}</title>
<style>${style}</style><body data-card="${type}"><main></main><script>${script}</script></html>`;
}
