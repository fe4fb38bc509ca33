# Everything in which `npm run test:parity` lets Hawser differ from Terraform. The suite fails on a difference that is
# not here, and a complete run also fails on an example or a path here that it did not need.

# Examples that Terraform cannot make. `error` is a part of the message that it must fail with.
notRun:
  - example: mq/User
    error: has no resource for mq/User
    reason: only upstream's fork of the Terraform provider has this resource

# `in` is aws (what was created), status (status.atProvider against Terraform's state) or adoption (a write or warning).
# `terraform` and `hawser` list the values that each side may have, with null for none. Left out, it may have any.
departures:
  - in: status
    at: ["*"]
    terraform: ["", 0, false]
    hawser: [null]
    reason: Terraform stores a zero value for what AWS does not report and the spec does not set. Hawser leaves it out.
