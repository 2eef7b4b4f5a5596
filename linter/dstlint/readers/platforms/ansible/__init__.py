"""Ansible: the jobs of its `cron` tasks, with their variables and their hosts' zones."""
