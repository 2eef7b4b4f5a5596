timezone: America/New_York
jobs:
  - name: digest
    cron: "30 1 * * *"
    overlap_policy: first
  - name: invoices
    cron: "0 6 1 * *"
  - name: export
    cron: ${EXPORT_SCHEDULE}
