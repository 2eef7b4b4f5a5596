"""Azure's triggers, and the Bicep that deploys them."""
