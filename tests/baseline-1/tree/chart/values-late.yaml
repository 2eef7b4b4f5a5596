backup:
  when: 45 2 * * *
