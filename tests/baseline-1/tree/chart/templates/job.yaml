{{- if .Values.backup.enabled }}
apiVersion: batch/v1
kind: CronJob
metadata:
  name: {{ include "name" . }}-backup
  labels: {{- include "labels" . | nindent 4 }}
    part: backup
spec:
  schedule: {{ .Values.backup.when | default "0 9 * * *" | quote }}
  {{- with .Values.zone }}
  timeZone: {{ . }}
  {{- end }}
  concurrencyPolicy: Forbid
  jobTemplate: {}
{{- end }}
