variable "minute" { default = 30 }
variable "zone" {
  default = "America/New_York"
}
