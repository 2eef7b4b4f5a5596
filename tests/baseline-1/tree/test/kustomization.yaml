resources: [../base]
namePrefix: test-
