/** All that belongs to one MCP client: its login, its journal, its approvals and its recording. */
import type { Config } from "../../core/config.ts";
import type { Failure } from "../../core/failure.ts";
import { Masker } from "../../core/masking.ts";
import { uploadPath } from "../../core/upload_path.ts";
import { ApprovalQueue } from "../guards/approvals/queue.ts";
import { Recording } from "../recording/recording.ts";
import { Watcher } from "../recording/watching/watcher.ts";
import type { ReportOutput } from "../records/report.ts";
import { Tracer } from "../records/trace/trace.ts";
import { Journal } from "../tab/journal.ts";
import { Connector } from "./connector.ts";

/** What the MCP client has said of itself. */
export interface ClientInfo {
  name?: string;
  /** Whether it hosts MCP Apps. */
  showsCards: boolean;
  /** The folders that it has declared as its own. */
  roots(): Promise<string[]>;
}

/** Tells one session from another in the audit log and in paths. */
export const sessionId = (): string => crypto.randomUUID().replace("-", "").slice(0, 12);

export class Session {
  readonly client: ClientInfo = { showsCards: false, roots: () => Promise.resolve([]) };
  readonly journal = new Journal();
  readonly masker: Masker;
  readonly approvals: ApprovalQueue;
  readonly connector: Connector;
  /** Left out unless the testing tools are on, since nothing else reads it. */
  recording?: Recording;
  readonly watcher: Watcher;
  readonly tracer = new Tracer();
  /** Why the last action was refused, if it was. */
  refusal?: Failure;
  /** The text of each tour that was exported, by its path. */
  readonly exportedTours = new Map<string, string>();
  readonly renderedReports: ReportOutput["rendered"] = new Map();

  constructor(readonly config: Config, readonly id: string = sessionId()) {
    const { journal } = this;
    this.watcher = new Watcher(config.timeoutMs);
    const masker = this.masker = new Masker(config.revealsSecrets);
    masker.add(config.password, config.login);
    for (const secret of [config.httpToken, ...config.access.secrets]) masker.add(secret);
    const approvals = this.approvals = new ApprovalQueue({
      config,
      masker,
      showsCards: () => this.client.showsCards,
      onChange: (change) => journal.addChange(change),
    });
    const beforeClose = (): unknown => this.watcher.pause().then(() => this.recording?.pictures.taken);
    const beforeLogOut = (): unknown => this.tracer.stopProfiler().catch(() => {});
    this.connector = new Connector({ config, journal, masker, approvals, beforeClose, beforeLogOut });
  }

  /** Starts the recording, or starts it afresh. */
  record(): void {
    this.recording?.[Symbol.dispose]();
    this.recording = new Recording(this.masker, this.config.login);
  }

  /** Makes this session as new, but for its open browser. @returns false if that browser has to be closed instead. */
  async startOver(): Promise<boolean> {
    if (!await this.connector.logOut().catch(() => false)) return false;
    this.journal.reset();
    this.refusal = this.tracer.last = undefined;
    return true;
  }

  /** The real paths of files that may be uploaded. @throws for one outside the folders that are open to this client. */
  async resolveUploads(paths: string[]): Promise<string[]> {
    const { uploadDirs, outputDir, envFile, auditLog, hostFile, approvalsDir, userDataDir } = this.config;
    const folders = uploadDirs ?? [Deno.cwd(), outputDir, ...await this.client.roots()];
    return paths.map((path) => uploadPath(path, folders, envFile, auditLog, hostFile, approvalsDir, userDataDir));
  }
}
