resource "aws_scheduler_schedule" "job" {
  schedule_expression          = "cron(${var.minute} ${local.hours["night"]} * * ? *)"
  schedule_expression_timezone = var.zone
}
