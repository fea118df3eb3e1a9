"""An offline quality gate over recorded LLM outputs."""

__version__ = "0.1.0"
