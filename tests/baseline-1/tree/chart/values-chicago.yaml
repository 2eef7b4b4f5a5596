zone: America/Chicago
