"""Splitting an output into claims, and judging each against its evidence."""
