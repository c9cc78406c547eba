/** The script of every card's page. */
import type { Card } from "../../core/cards.ts";
import { approval } from "./approval.ts";
import { browse } from "./browse.ts";
import { dashboard } from "./dashboard.ts";
import type { Child } from "./dom.ts";
import { Host } from "./host.ts";
import { report } from "./report.ts";
import { summary } from "./summary.ts";

const CARDS = { browse, summary, approval, report, dashboard };

new Host((card, host) => (CARDS[card.card_type] as (card: Card, host: Host) => Child)(card, host)).start();
