# dstlint-file: timezone=Europe/Berlin
- name: job
  ansible.builtin.cron:
    minute: "30"
    hour: 2
    job: /opt/job
