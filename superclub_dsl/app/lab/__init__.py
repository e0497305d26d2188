"""Odds, simulation and comparison."""
