jobs:
  - {name: job, at: '02:30', tz: Europe/Berlin}
