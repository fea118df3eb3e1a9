from aiqg_plus.base.size_limits import MAX_CASE_BYTES

__all__ = ["MAX_CASE_BYTES"]
