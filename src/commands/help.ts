export const HELP = `odoo-hands lets an AI agent use a running Odoo through its web client.

Usage:
  odoo-hands [flags]          Serve MCP on standard input and output.
  odoo-hands doctor [flags]   Check the browser, Odoo and the login; print client configuration.

Flags:
  --headless                  No window. The default is a window where there is a display.
  --attach PORT_OR_URL        Use a Chrome started with --remote-debugging-port, and its login.
  --browser PATH              The browser to launch. Default: the system's Chromium, Chrome or Edge.
  --user-data-dir DIR         A browser profile to keep. Default: a throwaway one.
  --env-file FILE             Variables to read. Default: .env in the working folder.
  --output-dir DIR            Where files are written. Default: the working folder.
  --toolsets LIST             Of ui, testing, data, server. Default: ui,testing,data.
  -h, --help, --version

Variables (the environment wins over the env file):
  ODOO_URL, ODOO_DB, ODOO_LOGIN, ODOO_PASSWORD   What to connect to.
  ODOO_MCP_ALLOW_REMOTE=1     Allow an Odoo that is not on this machine.
  ODOO_MCP_ALLOW_JS=1         Offer evaluate_js.
  ODOO_MCP_TIMEOUT_MS         The deadline of one action. Default: 30000.`;
