when = "cron(15 2 * * ? *)"
