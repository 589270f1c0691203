"""Convergence: a lead and a reviewer of another family find, verify and fix until one round is clean on both sides."""
