"""Featlets (Wolfe, Dredze and Van Durme 2017): small steps that compose into features."""
