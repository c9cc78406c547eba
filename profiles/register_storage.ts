/**
 * The Point of Sale keeps its orders in the browser, and sends them whenever it next can. Under `--read-only` this
 * script gives it a storage that ends with the page, so that a later run has nothing of ours to send. It also keeps
 * the page away from the orders that a cashier has waiting in the same browser.
 */
export const FORGETFUL_REGISTER = String.raw`if (/^\/pos\//.test(location.pathname)) {
  sessionStorage.clear();
  Object.defineProperty(globalThis, "localStorage", { value: sessionStorage });
  const { open, deleteDatabase } = IDBFactory.prototype;
  const [aside, opened] = [(name) => "read-only " + name, new Set()];
  IDBFactory.prototype.deleteDatabase = (name) => deleteDatabase.call(indexedDB, aside(name));
  IDBFactory.prototype.open = (name, ...rest) => {
    if (!opened.has(name)) indexedDB.deleteDatabase(name);
    opened.add(name);
    return open.call(indexedDB, aside(name), ...rest);
  };
}`;
