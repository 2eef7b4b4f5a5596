variable "when" {}
resource "aws_scheduler_schedule" "job" {
  schedule_expression          = var.when
  schedule_expression_timezone = "America/New_York"
}
