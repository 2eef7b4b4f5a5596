"""Schedule grammars. Each turns text into a pattern, and knows nothing of zones."""
