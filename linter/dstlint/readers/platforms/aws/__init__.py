"""CloudFormation, SAM, the Serverless Framework and the AWS API."""
