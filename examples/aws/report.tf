resource "aws_scheduler_schedule" "sales_report" {
  description                  = "Sales report at 9am"
  schedule_expression          = "rate(1 day)"
  schedule_expression_timezone = "America/New_York"
  start_date                   = "2026-01-05T14:00:00Z"

  flexible_time_window {
    mode = "OFF"
  }

  target {
    arn      = var.function_arn
    role_arn = var.role_arn
  }
}
