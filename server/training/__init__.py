"""Recipes that rebuild every shipped data file and weight."""
