"""Lesson 10's challenge: four items' rankings, the picture of their curves, and its explorer."""
