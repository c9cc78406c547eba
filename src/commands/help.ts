export const HELP = `odoo-hands lets an AI agent use a running Odoo through its web client.

Usage:
  odoo-hands [HOST] [flags]   Serve MCP, by default on standard input and output.
  odoo-hands doctor [flags]   Check the browser, Odoo and the login; print client configuration.
  odoo-hands run SCENARIO...  Replay scenario files or folders. Exit 0: passed, 1: failed, 2: could not run.
  odoo-hands crawl [PATH]     Open each menu's views, filters, records and reports, and list what fails. Exits as run does.
  odoo-hands call TOOL [JSON] One tool call, in a background server. Exit 0: ok, 1: refused, 2: could not run.
  odoo-hands record FILE      Open a window, and write what a person does there as a scenario.
  odoo-hands approve [ID...]  Decide the pending approvals, at a terminal.

Flags:
  --headless                  No window. The default is a window where there is a display.
  --attach PORT_OR_URL        Use a Chrome started with --remote-debugging-port, and its login.
  --browser PATH              The browser to launch. Default: the system's Chromium, Chrome or Edge.
  --user-data-dir DIR         A browser profile to keep. Default: a throwaway one.
  --env-file FILE             Variables to read. Default: .env in the working folder.
  --output-dir DIR            Where files are written. Default: the working folder.
  --toolsets LIST             Of ui, testing, data, server. Default: the first three; all with HOST or --multi.
  --read-only                 Refuse every request that is not known to only read.
  --allow-read NAME           An addon's model.method, /route or server action that --read-only may pass. Repeatable.
  --allow-origin ORIGIN       A further origin that pages may load and go to. Repeatable.
  --approve destructive|none  Whether deletions wait for a person. Default: none on loopback, else destructive.
  --include-sensitive-information   Show the server's secrets, which are otherwise masked.
  --enable-plugins LIST       Of odooly. Repeatable.
  --audit-log FILE            Append a JSON line for each call.
  -h, --help, --version

Machines of the server tools (default: this one):
  HOST                        Only this ssh alias or [user@]host[:port].
  --multi                     Each call names its host.
  --host-filter REGEX         The hosts that are permitted.
  --host-file FILE            An ssh config in place of ~/.ssh/config.

HTTP:
  --transport NAME            stdio, or streamable-http, which serves /mcp.
  --bind-host HOST            Default: 127.0.0.1.
  --bind-port PORT            Default: 8000.
  --allow-host NAME           A further name that clients reach this server by. Repeatable.
  --max-clients N             Default: 8.
  --idle-timeout SECONDS      End a client, or a session of call, that is idle for this long. Default: 1800.

Flags of call, which with no TOOL lists them, and with TOOL --help gives its arguments:
  --session NAME              Each name has a server and a browser of its own. Default: default.
  --serve                     Run that server in the foreground.
  --skill                     Print the Agent Skill that teaches this command.

Flags of run and crawl:
  --var NAME=VALUE            Set a variable that a scenario declares. Repeatable.
  --jobs N                    Take N files or menus at a time, in as many browsers. Default: 1.
  --shard I/N                 Take the I-th of N shares of them.
  --junit FILE                Write the results as JUnit XML.
  --compare URL               Do the same on this Odoo, and list what differs.

Variables (the environment wins over the env file):
  ODOO_URL, ODOO_DB, ODOO_LOGIN, ODOO_PASSWORD   What to connect to.
  ODOO_BASIC_AUTH             user:password for a gate in front of Odoo.
  ODOO_HEADERS                A JSON object of further headers for Odoo's origin.
  ODOO_CA_FILE                A PEM file to trust beside the system's store.
  ODOO_TOTP_SECRET            Makes the code of a second factor.
  HTTPS_PROXY, NO_PROXY       A proxy, and the hosts that do without it.
  ODOO_MCP_ALLOW_REMOTE=1     Allow an Odoo that is not on this machine.
  ODOO_MCP_ALLOW_JS=1         Offer evaluate_js, and let run_tour run given steps.
  ODOO_MCP_TIMEOUT_MS         The deadline of one action. Default: 30000.
  ODOO_MCP_VIDEO_DIR          Film the browser into a .webm in this folder.
  ODOO_MCP_APPROVAL_MS        How long an approval stays open. Default: 3600000.
  ODOO_MCP_APPROVALS_DIR      Where approvals are stored. Default: ~/.odoo-hands/approvals.
  ODOO_MCP_HTTP_TOKEN         The bearer token for HTTP. Required on any address but loopback.
  ODOO_COMPARE_DB, ODOO_COMPARE_LOGIN, ODOO_COMPARE_PASSWORD   The login for --compare.`;
