apiVersion: batch/v1
kind: CronJob
metadata:
  name: tally-sales
spec:
  schedule: "30 1 * * *"
  timeZone: America/Vancouver
  concurrencyPolicy: Forbid
  jobTemplate:
    spec:
      template:
        spec:
          restartPolicy: Never
          containers:
            - name: main
              image: registry.example.com/tally-sales:1.0
