"""What installs a chart of this repository, and with which values."""
