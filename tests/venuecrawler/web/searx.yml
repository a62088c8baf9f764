# One engine over a local SQLite file, and none that needs a network.
general: {debug: false, instance_name: tests}
server: {bind_address: 127.0.0.1, port: PORT, secret_key: tests, base_url: false, image_proxy: false}
search: {safe_search: 0, autocomplete: "", default_lang: en}
ui:
  static_path: /usr/share/python3-searx/static
  templates_path: /usr/share/python3-searx/templates
  default_theme: oscar
  default_locale: ""
locales: {en: English}
outgoing: {request_timeout: 5.0}
enabled_plugins: []
doi_resolvers: {none: "http://127.0.0.1/"}
default_doi_resolver: none
engines:
  - name: pages
    shortcut: p
    engine: sqlite
    database: pages.db
    categories: general
    limit: 10
    query_str: >-
      SELECT url, title, content FROM pages
      WHERE pages MATCH '"' || replace(trim(CAST(:query AS TEXT)), ' ', '" "') || '"' ORDER BY rank
