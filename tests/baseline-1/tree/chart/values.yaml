zone: America/New_York
backup:
  when: 30 2 * * *
  enabled: true
