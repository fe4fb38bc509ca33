apiVersion: iam.aws.upbound.io/v1beta1
kind: User
metadata: {name: ann}
spec:
  forProvider: {}
---
apiVersion: iam.aws.upbound.io/v1beta1
kind: UserSSHKey
metadata: {name: ann-laptop}
spec:
  forProvider:
    usernameRef: {name: ann}
    encoding: SSH
    publicKey: ssh-rsa AAAAB3NzaC1yc2EAAAADAQABAAABAQCPxQeutP7ZeDNq9dnPqAQi7RDWFMVW6mCFOSXaDKwfRojOR9CPYZ1nbN67x/nVVh/Usjx0AEaPOfUjw+S3v+sCYmKRGAaBHV6vLB4vrQhXguD5ifsZIWIgd1Rc4/mb3g962j/H6YCDoAeBeotfr4lkliZ+tG4CIVqqclaZGEjKW0Zpp8VO/CenGJJUFDZw41MdbyJdhoQTGDwe/9mFTa0Ii8OVA/R4tYtvRaopTpeWQxSKPWjYrKI1AmztIODDqSv0nLRT3HlujYb1rtqwQvUKmUj3W+gp4uQjDmM56N7Mgx8CJqPFWMjYJoDPgAd3bFNxz8LKubVioZYSWezb3CYz ann@example.com
    status: Active
