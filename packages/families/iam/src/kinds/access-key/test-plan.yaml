edit:
  status: Inactive
fields:
  user:
    refs: [deployer, other]
    needs:
      - {apiVersion: iam.aws.upbound.io/v1beta1, kind: User, metadata: {name: other}, spec: {forProvider: {}}}
  pgpKey:
    shownElsewhere: It only encrypts the answer. test/behaviour/credentials.slow.ts decrypts that.
    values:
      - mDMEazQXkhYJKwYBBAHaRw8BAQdA5VxLXX2s5J9PFz5EpHhVSnpogtwFxg79lRj5R3SzR760DWFAZXhhbXBsZS5jb22IkAQTFggAOBYhBNzi/4kkA/YkTNlDO968bL79qC69BQJrNBeSAhsDBQsJCAcCBhUKCQgLAgQWAgMBAh4BAheAAAoJEN68bL79qC69z24BAIeG6V5DD1NnoZbS30K0SvB6o2dGebsBgZ8uk+YUNLc3AP0ZmmWYGVjbWgZlqrZn16JNfiDnq+gAU4/c3RKI5O7ECrg4BGs0F5ISCisGAQQBl1UBBQEBB0BPAopYmum/NxVr27d0R4muwDi34Q/rNvlFYJRdI5RXJwMBCAeIeAQYFggAIBYhBNzi/4kkA/YkTNlDO968bL79qC69BQJrNBeSAhsMAAoJEN68bL79qC69xI0A/0N2NrreH1GuK5s2rmhgXPb6WkRtl0YFg7xtzdCNBG8qAPoCOrxAVWoigWc9tIanASSWIWqZ7k5g/z77a8PF6qGABw==
      - mDMEazQXkhYJKwYBBAHaRw8BAQdA58kFS6O7quVnJAB+wNzCdgTh+DyzsmZTM+T/PeSK9j20DWJAZXhhbXBsZS5jb22IkAQTFggAOBYhBIdYjL4U8sROonvCbfWsYjxpTj/PBQJrNBeSAhsDBQsJCAcCBhUKCQgLAgQWAgMBAh4BAheAAAoJEPWsYjxpTj/PZlQA+gMhQXklbyZKrGZhp3Qq/Q92I+CFDIHuQk5rd0SorLN4AP46SXzaEeVKmMHpd0ZorIZU0lkjoIrFQ0NInlscWb+JAbg4BGs0F5ISCisGAQQBl1UBBQEBB0DOQ8+oktA5ZAhrT5IhupbffOo81BsosnrU0EocRyl7AwMBCAeIeAQYFggAIBYhBIdYjL4U8sROonvCbfWsYjxpTj/PBQJrNBeSAhsMAAoJEPWsYjxpTj/PPXkA/0kSjP+vkM015klZP3kWsNYoZUQFic7j1OBcqyXyjBjxAP40POyY/yggu0zLY+UmQPH5j6DHgg5WyyvJhw8k4I75Dg==
