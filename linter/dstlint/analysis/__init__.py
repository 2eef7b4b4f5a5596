"""A schedule on its scheduler and its clock: all that a rule may see."""
