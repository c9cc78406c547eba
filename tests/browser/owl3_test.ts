// The walk through the components, on the OWL that Odoo 20 is built on.
import assert from "node:assert/strict";
import { Browser } from "../../src/browser/browser.ts";
import { Tab } from "../../src/browser/tab.ts";

const owl = Deno.readTextFileSync(new URL("owl.iife.js", import.meta.resolve("owl3")));

/** The walk alone, as a script that leaves it in `tree`. */
async function treeScript() {
  const entry = await Deno.makeTempFile({ suffix: ".ts" });
  const tree = import.meta.resolve("../../profiles/owl/tree.ts");
  await Deno.writeTextFile(entry, `import * as tree from "${tree}"; Object.assign(globalThis, { tree });`);
  const args = ["bundle", "--quiet", "--no-config", "--platform", "browser", "--format", "iife", entry];
  const { stdout, stderr, success } = await new Deno.Command(Deno.execPath(), { args }).output();
  await Deno.remove(entry);
  assert.ok(success, new TextDecoder().decode(stderr));
  return new TextDecoder().decode(stdout);
}

async function mountAndWalk() {
  const { Component, mount, Portal, signal, Suspense, useProps, xml } = owl;
  class Silent extends Component {
    static template = xml`<p>silent</p>`;
  }
  class Asking extends Component {
    static template = xml`
      <p t-out="this.props.name" />
    `;
    props = useProps();
  }
  class Root extends Component {
    static components = { Asking, Portal, Silent, Suspense };
    static template = xml`
      <main>
        <Silent name="'child'" />
        <Portal t-if="this.isOpen()" target="'aside'">
          <Asking name="'in a portal'" />
        </Portal>
        <Suspense>
          <Silent name="'suspended'" />
        </Suspense>
      </main>
    `;
    isOpen = signal(true);
  }
  const root = await mount(Root, document.body);
  globalThis.odoo = { __WOWL_DEBUG__: { root } };
  const frame = () => new Promise(requestAnimationFrame);
  const walk = async () => {
    do await frame(); while (tree.askNewRoots() || tree.isDrawing());
    return tree.nodes().filter(({ props }) => props.name).map(({ props, el }) => [props.name, el.textContent]).sort();
  };
  const open = await walk();
  root.isOpen.set(false);
  return [open, await walk()];
}

Deno.test("on OWL 3 the walk finds each component with its props, in a portal and a suspense too", async () => {
  const signal = AbortSignal.timeout(120_000);
  const browser = await Browser.launch({ headless: true }, signal);
  try {
    const tab = await Tab.attach(browser, await browser.blankTab());
    const page = `document.body.innerHTML = "<aside></aside>"; ${owl}; globalThis.owl = owl; ${await treeScript()}; 0`;
    await tab.evaluate(page, signal);
    const [child, suspended] = [["child", "silent"], ["suspended", "silent"]];
    assert.deepEqual(JSON.parse(await tab.evaluate(`(${mountAndWalk})().then(JSON.stringify)`, signal)), [
      [child, ["in a portal", "in a portal"], suspended],
      [child, suspended],
    ]);
  } finally {
    await browser.close();
  }
});
