- id: dstlint
  name: dstlint
  description: Find the scheduled jobs that a clock change will skip, double or move
  entry: dstlint check
  language: python
  require_serial: true
  # A crontab has no file type of its own, and one in UTF-16 does not even count as text.
  types: []
  types_or: [file, symlink]
  files: >-
    (?ix)
    \.(ya?ml|jsonc?|tf|tofu|tfvars|hcl|nomad|timer|template|properties)(\.[^/.]+)?$
    | \.timer\.d/[^/]+$
    | cron[^/]*(/[^/]+)?$
