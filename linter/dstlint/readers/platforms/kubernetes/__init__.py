"""Kubernetes objects, and the tools that deploy them."""
