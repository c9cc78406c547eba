// Scripts for the web client's page, which go round the product.

/** As text: a function that runs an action in any version's client. */
export const DO_ACTION = `(${(action, options = {}) => {
  const service = globalThis.odoo?.__WOWL_DEBUG__?.root.env.services.action;
  if (service) return void service.doAction(action, options);
  const client = globalThis.odoo?.__DEBUG__?.services["web.web_client"] ?? openerp.client;
  client.action_manager.do_action(action, { clear_breadcrumbs: options.clearBreadcrumbs });
}})`;
