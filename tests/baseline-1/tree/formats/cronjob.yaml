apiVersion: batch/v1
kind: CronJob
metadata:
  name: job
spec:
  schedule: "30 2 * * *"
  timeZone: Europe/Berlin
  concurrencyPolicy: Forbid
  jobTemplate: {}
