on:
  schedule:
    - cron: '30 2 * * *' # nightly
      timezone: Europe/Berlin
