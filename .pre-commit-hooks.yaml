# `system`: the hook runs the cmr that you installed, which is the one that reads its records afterwards.
- id: cmr
  name: cross-model review
  description: Have the commits being pushed reviewed by another company's model.
  entry: cmr pre-push
  language: system
  stages: [pre-push]
  always_run: true
  pass_filenames: false
  verbose: true
  minimum_pre_commit_version: "3.2.0"
