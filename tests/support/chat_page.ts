// A chat in the browser, which hosts one card through the AppBridge. Its calls go to the test's MCP client.
import { AppBridge, PostMessageTransport } from "@modelcontextprotocol/ext-apps/app-bridge";

const relay = (method) => async (params) => {
  const { result, error } = await (await fetch(`/${method}`, { method: "POST", body: JSON.stringify(params) })).json();
  if (error) throw new Error(error);
  return result;
};

globalThis.host = async (uri, theme) => {
  await globalThis.bridge?.close();
  const frame = Object.assign(document.createElement("iframe"), { style: "display:block;width:100%;border:0" });
  frame.sandbox.add("allow-scripts", "allow-same-origin");
  document.body.replaceChildren(frame);
  const capabilities = {
    openLinks: {},
    downloadFile: {},
    serverTools: {},
    serverResources: {},
    updateModelContext: {},
  };
  const bridge = globalThis.bridge = new AppBridge(null, { name: "chat", version: "1" }, capabilities, {
    hostContext: { theme },
  });
  const seen = globalThis.seen = { links: [], downloads: [], told: [] };
  const keep = (list) => (params) => (list.push(params), {});
  bridge.oncalltool = relay("callTool");
  bridge.onreadresource = relay("readResource");
  bridge.onopenlink = keep(seen.links);
  bridge.ondownloadfile = keep(seen.downloads);
  bridge.onupdatemodelcontext = keep(seen.told);
  bridge.onsizechange = ({ height }) => frame.style.height = `${height}px`;
  const ready = new Promise((resolve) => bridge.oninitialized = resolve);
  await bridge.connect(new PostMessageTransport(frame.contentWindow, frame.contentWindow));
  frame.src = `/card?uri=${encodeURIComponent(uri)}`;
  await ready;
};
