"""Working out what a template or an expression gives, from the repository alone.

Terms are interpreted here and nothing is executed. What cannot be worked out is an unknown value.
"""
