on:
  schedule:
    - cron: "0 14 * * *" # 9am ET
jobs: {}
