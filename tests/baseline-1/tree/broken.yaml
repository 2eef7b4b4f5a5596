jobs:
  a:
    cron: */5 * * * *
