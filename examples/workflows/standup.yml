name: Stand-up reminder
on:
  schedule:
    - cron: "0 14 * * 1-5" # 9am ET
jobs:
  remind:
    runs-on: ubuntu-latest
    steps:
      - run: ./remind.sh
