locals {
  hours = { night = 2 }
}
