from cmr.cli import script

script()
