base: &base {cron: "30 2 * * *"}
jobs:
  - {<<: *base, name: york, tz: America/New_York}
