interface:
  display_name: Cross-model review
  short_description: Have another company's model review the change
policy:
  allow_implicit_invocation: false
