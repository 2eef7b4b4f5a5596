zone: EST
