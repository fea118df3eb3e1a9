from aiqg_plus.checks._shared.mentions import stated_or_spelled

__all__ = ["stated_or_spelled"]
