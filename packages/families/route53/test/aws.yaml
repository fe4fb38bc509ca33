# No domain delegates to this zone, so nothing resolves through it.
apiVersion: route53.aws.m.upbound.io/v1beta1
kind: Zone
metadata:
  name: ${run}
  namespace: default
  annotations:
    test.hawser.dev/edit: "comment: After"
    test.hawser.dev/costs: a zone, by the month, unless it is deleted within 12 hours
spec:
  forProvider:
    name: ${run}.net
---
apiVersion: route53.aws.m.upbound.io/v1beta1
kind: Record
metadata:
  name: ${run}
  namespace: default
  annotations:
    test.hawser.dev/edit: "ttl: 60"
spec:
  forProvider:
    zoneIdRef: { name: "${run}" }
    name: "*.${run}.net"
    type: TXT
    ttl: 300
    records: [one, two words]
