# Odoo with demo data, for trying odoo-hands: database "odoo", login admin, password admin.
# ODOO_VERSION picks the version, from 16 on. Each version keeps data of its own.
name: odoo-hands-${ODOO_VERSION:-19}

services:
  db:
    image: postgres:15
    environment:
      POSTGRES_USER: odoo
      POSTGRES_PASSWORD: odoo
      POSTGRES_DB: postgres
    healthcheck:
      test: ["CMD", "pg_isready", "-h", "127.0.0.1", "-U", "odoo"]
      interval: 2s
      retries: 30
    volumes:
      - db:/var/lib/postgresql/data

  odoo:
    image: odoo:${ODOO_VERSION:-19}
    depends_on:
      db:
        condition: service_healthy
    ports:
      - "127.0.0.1:${ODOO_PORT:-8069}:8069"
    # From 19 on demo data must be asked for, with a flag that older versions do not know.
    command:
      - bash
      - -c
      - >-
          exec /entrypoint.sh odoo -d odoo -i sale_management,stock,purchase,contacts,crm,project,base_automation
          $$([ ${ODOO_VERSION:-19} -ge 19 ] && echo --with-demo)
    volumes:
      - odoo:/var/lib/odoo

volumes:
  db:
  odoo:
