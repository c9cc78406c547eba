"""Run by `odoo shell`, which provides `env`. It does once what each test run would otherwise wait for."""

french = env["res.lang"].with_context(active_test=False).search([("code", "=", "fr_FR")])
env["base.language.install"].create({"lang_ids": french.ids}).lang_install()

# Odoo builds a bundle when a page first asks for it. One that is missing here only costs that time.
SCRIPTS = """
    web.assets_web web.assets_backend_lazy web.assets_emoji web.assets_frontend_minimal web.assets_frontend_lazy
    web.report_assets_common web.chartjs_lib web.fullcalendar_lib web.ace_lib web_tour.automatic
    bus.websocket_worker_assets portal.assets_chatter
"""
STYLES = """
    web.assets_web web.assets_web_print web.assets_backend_lazy web.assets_frontend mail.assets_message_email
    portal.assets_chatter portal.assets_chatter_style
"""
for name in SCRIPTS.split():
    env["ir.qweb"]._get_asset_bundle(name, css=False).js()
for name in STYLES.split():
    env["ir.qweb"]._get_asset_bundle(name, js=False).css()
env["ir.qweb"]._get_asset_bundle("web.report_assets_common", js=False, autoprefix=True).css()

env.cr.commit()
# Without statistics PostgreSQL plans its queries badly, and each copy would gather its own.
env.cr.execute("ANALYZE")
env.cr.commit()
