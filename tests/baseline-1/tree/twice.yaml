apiVersion: batch/v1
kind: CronJob
metadata:
  name: job
spec:
  schedule: "30 2 * * *"
  timeZone: America/New_York
  concurrencyPolicy: Forbid
  jobTemplate: {}
---
apiVersion: batch/v1
kind: CronJob
metadata:
  name: job
spec:
  schedule: "30 2 * * *"
  timeZone: America/New_York
  concurrencyPolicy: Forbid
  jobTemplate: {}
